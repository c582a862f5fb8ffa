package dev.tenon.internal.feature;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.Definition;
import dev.tenon.ResourceDefinition;
import dev.tenon.ResourcePage;
import dev.tenon.ResourceTemplateDefinition;
import dev.tenon.internal.call.CallRunner;
import dev.tenon.internal.call.UserCall;
import dev.tenon.internal.source.Served;
import dev.tenon.internal.source.ServedResource;
import dev.tenon.internal.source.Source;
import dev.tenon.spi.handler.Handlers;
import dev.tenon.spi.json.Json;
import dev.tenon.spi.json.JsonObject;
import dev.tenon.spi.log.Logs;
import dev.tenon.spi.protocol.CachePolicy;
import dev.tenon.spi.protocol.ProtocolException;
import dev.tenon.spi.protocol.ProtocolRequest;
import dev.tenon.spi.protocol.ProtocolResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Answers one {@code resources/list}: the declared resources first, and then those that each template's method lists. */
final class ResourceListing {
    /** Some hosts ask only for the first page, so it is large. */
    private static final int PAGE_SIZE = 1000;

    /** The method runs again for each page, so a long list gets longer pages, and its cost grows only with its length. */
    private static final int MAX_PAGES = 20;

    /** Keeps a page of ordinary resources within a few megabytes. */
    private static final int MAX_PAGE_SIZE = 10_000;

    private final ProtocolRequest request;
    private final Source<ServedResource> resources;
    private final CallRunner runner;

    private final List<ServedResource> visible;
    private final List<ServedResource> listers;
    private final List<String> templates;
    private final List<Definition> page = new ArrayList<>();

    ResourceListing(ProtocolRequest request, Source<ServedResource> resources, CallRunner runner) {
        this.request = request;
        this.resources = resources;
        this.runner = runner;
        this.visible = resources.list(request.caller());
        // What a template holds is for those who may read it.
        this.listers = visible.stream()
                .filter(each -> each.lister() != null
                        && request.caller().hasScopes(each.definition().scopes()))
                .toList();
        this.templates = listers.stream().map(ServedResource::key).toList();
    }

    CompletionStage<ProtocolResult> page(CachePolicy declaredOnly) {
        Optional<ListCursor> given = ListCursor.parse(request.params().get("cursor"), templates);
        if (given.isEmpty()) {
            visible.stream()
                    .filter(each -> each.isListedFor(request))
                    .map(Served::definition)
                    .filter(ResourceDefinition.class::isInstance)
                    .forEach(page::add);
        }
        return fill(given.or(() -> startOf(0)), PAGE_SIZE)
                .thenApply(next -> new ProtocolResult.DefinitionPage(
                        "resources",
                        page,
                        next.map(ListCursor::encode).orElse(null),
                        listers.isEmpty() ? declaredOnly : CachePolicy.NONE));
    }

    private Optional<ListCursor> startOf(int position) {
        return position < templates.size()
                ? Optional.of(ListCursor.startOf(templates.get(position)))
                : Optional.empty();
    }

    /** Adds up to {@code room} resources to the page, and returns where the list goes on. */
    private CompletionStage<Optional<ListCursor>> fill(Optional<ListCursor> start, int room) {
        if (start.isEmpty() || room <= 0) {
            return completedFuture(start);
        }
        ListCursor cursor = start.get();
        int position = templates.indexOf(cursor.template());
        ServedResource template = listers.get(position);
        return callMethod(template, cursor.methodCursor()).thenCompose(listed -> {
            int from = cursor.indexIn(listed.resources());
            int share = Math.min(listed.resources().size() / MAX_PAGES, MAX_PAGE_SIZE);
            int to = Math.min(listed.resources().size(), from + Math.max(room, share));
            listed.resources().subList(from, to).forEach(resource -> addIfReadable(resource, template));
            if (to < listed.resources().size()) {
                return completedFuture(Optional.of(new ListCursor(
                        template.key(),
                        cursor.methodCursor(),
                        to,
                        listed.resources().get(to - 1).uri(),
                        listed.resources().get(to).uri())));
            }
            // The method chose the size of its page, so that page ends this one.
            return listed.nextCursor() != null
                    ? completedFuture(Optional.of(ListCursor.pageOf(template.key(), listed.nextCursor())))
                    : fill(startOf(position + 1), room - (to - from));
        });
    }

    private CompletionStage<ResourcePage> callMethod(ServedResource template, @Nullable String cursor) {
        Handlers lister = requireNonNull(template.lister());
        UserCall list = new UserCall(
                request,
                template,
                new JsonObject().set("cursor", cursor),
                ResourcePage.class,
                call -> lister.listResources(template.key(), call));
        return runner.run(list, CachePolicy.NONE)
                .thenApply(result -> (ResourcePage) ((ProtocolResult.Called) result).result());
    }

    /** A resource that no read could reach is left out, so that one odd name does not cost the client the whole list. */
    private void addIfReadable(ResourceDefinition resource, ServedResource template) {
        String fault = faultOf(resource.uri(), template);
        if (fault != null) {
            Logs.runtime()
                    .warn("The list of {} leaves out {}: {}", template.key(), Json.writeText(resource.uri()), fault);
            return;
        }
        Optional<ServedResource> server = resources.find(resource.uri(), request.caller());
        // A declared resource with the same URI is listed already, or else is hidden.
        if (server.isPresent()
                && server.get().definition() instanceof ResourceTemplateDefinition serving
                && request.caller().hasScopes(serving.scopes())) {
            page.add(resource.mimeType() == null ? resource.withMimeType(serving.mimeType()) : resource);
        }
    }

    private static @Nullable String faultOf(String uri, ServedResource template) {
        try {
            return template.match(uri).isPresent() ? null : "it does not fit the template";
        } catch (ProtocolException refused) {
            return refused.getMessage();
        }
    }
}
