package dev.tenon.internal.question;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tenon.Question;
import dev.tenon.internal.catalog.Catalog;
import dev.tenon.internal.json.Json;
import dev.tenon.internal.json.Trees;
import dev.tenon.internal.mapper.TreeQuestions;
import dev.tenon.spi.codec.BadInput;
import dev.tenon.spi.handler.Handlers;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The questions and answers of one run of a method. Once it has unwound the method, it decides the reply, whatever the
 * method or an interceptor made of the unwinding.
 */
public final class Round {
    private final McpRequestContext request;
    private final Catalog catalog;
    private final List<Handlers> handlers;
    private final Map<String, Object> arguments;
    private final double earlierProgress;

    /** The client's results, by the fingerprint of the question that it was shown. */
    private final Map<String, Object> known = new HashMap<>();

    /** Results that came with no state, by key. The protocol allows them, but only the first questions may use them. */
    private Map<String, Object> unsolicited = Map.of();

    private final Map<String, Object> used = new LinkedHashMap<>();
    private final Map<String, Inquiry> open = new LinkedHashMap<>();
    private @Nullable McpException refusal;

    /** Takes the request's parameters, in which the SDK has checked and opened the state. */
    public Round(McpRequestContext request, Map<String, Object> params, Catalog catalog, List<Handlers> handlers) {
        this.request = request;
        this.catalog = catalog;
        this.handlers = handlers;
        this.arguments = Trees.members(params.get("arguments"));
        Map<String, Object> responses = Trees.members(params.get("inputResponses"));
        Map<String, Object> state = Map.of();
        if (params.get("requestState") instanceof String opened) {
            state = Trees.members(Json.parse(opened));
            if (!Fingerprint.of(arguments).equals(state.get("arguments"))) {
                throw McpException.invalidParams("The requestState belongs to a call with other arguments");
            }
        } else {
            unsolicited = responses;
        }
        known.putAll(Trees.members(state.get("answers")));
        Trees.members(state.get("asked")).forEach((key, fingerprint) -> {
            if (responses.get(key) instanceof Map<?, ?> response) {
                known.put((String) fingerprint, response);
            }
        });
        earlierProgress = state.get("progress") instanceof Number done ? done.doubleValue() : Double.NEGATIVE_INFINITY;
    }

    /** How far earlier runs got, which this run is about to report again. */
    public double earlierProgress() {
        return earlierProgress;
    }

    /** Returns the answers in order, or unwinds. */
    public synchronized List<Object> answers(List<? extends Question<?>> questions) {
        if (questions.stream().map(Question::key).distinct().count() < questions.size()) {
            throw new IllegalArgumentException("Questions that are asked together need different keys");
        }
        List<Object> answers = new ArrayList<>();
        for (Question<?> question : questions) {
            answer(Inquiry.of(question, catalog, handlers)).ifPresent(answers::add);
        }
        unsolicited = Map.of();
        if (hasUnwound()) {
            throw new Unwinding();
        }
        return answers;
    }

    private Optional<Object> answer(Inquiry inquiry) {
        if (!request.isRetry()) {
            return leaveOpen(inquiry);
        }
        String fingerprint = inquiry.fingerprint();
        Object result = known.getOrDefault(fingerprint, unsolicited.get(inquiry.key()));
        if (result == null) {
            return leaveOpen(inquiry);
        }
        known.put(fingerprint, result);
        used.put(fingerprint, result);
        try {
            return Optional.of(inquiry.reader().apply(Trees.members(result)));
        } catch (BadInput unfit) {
            refusal = McpException.invalidParams(
                    "The answer to " + inquiry.key() + " does not fit the question. " + unfit.getMessage());
            return Optional.empty();
        }
    }

    private Optional<Object> leaveOpen(Inquiry inquiry) {
        if (inquiry.capability().isDeclaredBy(request)) {
            open.putIfAbsent(inquiry.key(), inquiry);
        } else {
            refusal = inquiry.capability().missing();
        }
        return Optional.empty();
    }

    public synchronized boolean hasUnwound() {
        return refusal != null || !open.isEmpty();
    }

    /** Why the call fails instead of asking, if it does. */
    public synchronized @Nullable McpException refusal() {
        return refusal;
    }

    /** Returns the reply of a run that has unwound, or throws its refusal. */
    public synchronized McpSchema.Result reply(double progress) {
        if (refusal != null) {
            throw refusal;
        }
        Map<String, Object> requests = new LinkedHashMap<>();
        Map<String, Object> asked = new LinkedHashMap<>();
        open.forEach((key, inquiry) -> {
            requests.put(key, inquiry.request());
            asked.put(key, inquiry.fingerprint());
        });
        Map<String, Object> state = Trees.object(
                "arguments",
                Fingerprint.of(arguments),
                "asked",
                asked,
                "answers",
                used,
                "progress",
                Double.isFinite(progress) ? progress : null);
        return new TreeQuestions(requests, new String(Trees.write(state), UTF_8));
    }
}
