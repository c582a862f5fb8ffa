package dev.tenon.internal.source;

import dev.tenon.Caller;
import dev.tenon.spi.uri.UriTemplate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The resources and templates of a catalog. A URI is served by the most specific one that matches it. */
public final class ResourceSource implements Source<ServedResource> {
    private final List<ServedResource> all;
    private final Map<String, ServedResource> byPlainUri = new HashMap<>();
    private final List<ServedResource> templates = new ArrayList<>();

    public ResourceSource(List<ServedResource> all) {
        this.all = List.copyOf(all);
        for (ServedResource resource : all) {
            if (resource.template().variables().isEmpty()) {
                byPlainUri.putIfAbsent(UriTemplate.normalize(resource.key()), resource);
            } else {
                templates.add(resource);
            }
        }
    }

    @Override
    public List<ServedResource> list(Caller caller) {
        return all;
    }

    @Override
    public Optional<ServedResource> find(String uri, Caller caller) {
        // Every resource takes a URI that is too long, and then refuses it with the reason.
        boolean tooLong = uri.length() > UriTemplate.MAX_URI_LENGTH;
        ServedResource best = tooLong ? null : byPlainUri.get(UriTemplate.normalize(uri));
        for (ServedResource resource : tooLong ? all : templates) {
            boolean better = best == null
                    || resource.template().specificity() > best.template().specificity();
            if (better && resource.template().fits(uri)) {
                best = resource;
            }
        }
        return Optional.ofNullable(best);
    }
}
