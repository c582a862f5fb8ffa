package dev.tenon.processor.read.view;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides what becomes of an address: a local file is taken in, and any other must pass the view's policy. */
record Assets(ViewFiles files, ViewSettings settings) {
    /** An address runs to the next space, less any commas at its end, and its descriptors to the next comma. */
    private static final Pattern CANDIDATE = Pattern.compile("([^\\s,](?:\\S*[^\\s,])?)(,+|[^,]*)");

    /** Returns the {@code data:} URI for a local image, font or recording. Any other address stays as it is. */
    Optional<String> media(String written, Place place) {
        Address address = new Address(written);
        if (address.isWithinPage() || address.scheme().equals("data")) {
            return Optional.empty();
        }
        return isLocal(address, place) ? files.dataUri(address, place) : Optional.empty();
    }

    /** Does that for each image of a {@code srcset}. */
    String sourceSet(String written, Place place) {
        return CANDIDATE
                .matcher(written)
                .replaceAll(each ->
                        Matcher.quoteReplacement(media(each.group(1), place).orElse(each.group(1)) + each.group(2)));
    }

    /** Returns a local script or style sheet. */
    Optional<ViewFiles.Text> text(Address address, Place place) {
        return isLocal(address, place) ? files.text(address, place) : Optional.empty();
    }

    /** Reports an outside address that the view has not declared. */
    boolean isLocal(Address address, Place place) {
        if (!address.isLocal()) {
            settings.resources.whyBlocked(address).ifPresent(place::refuse);
        }
        return address.isLocal();
    }
}
