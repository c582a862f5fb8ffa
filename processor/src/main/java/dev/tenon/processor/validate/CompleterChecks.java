package dev.tenon.processor.validate;

import dev.tenon.processor.model.Completer;
import dev.tenon.processor.model.Feature;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.ServerModel;
import dev.tenon.processor.report.Report;
import dev.tenon.processor.report.Rule;
import dev.tenon.spi.text.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Checks that each {@code @McpComplete} method has an argument to complete, and has it to itself. */
final class CompleterChecks {
    private final ServerModel server;
    private final Report report;
    private final Map<List<Object>, Completer> taken = new HashMap<>();

    CompleterChecks(ServerModel server, Report report) {
        this.server = server;
        this.report = report;
    }

    void check() {
        List<Feature> features = server.completable().toList();
        server.classes().stream()
                .flatMap(served -> served.completers().stream())
                .forEach(completer -> {
                    List<Feature> targets =
                            features.stream().filter(completer::isFor).toList();
                    if (findsWhatItNames(completer, targets, features)) {
                        checkParameters(completer, targets);
                        claim(completer, targets);
                    }
                });
    }

    private boolean findsWhatItNames(Completer completer, List<Feature> targets, List<Feature> features) {
        List<String> found = targets.stream()
                .map(each -> each instanceof Feature.Resource ? completer.resource() : completer.prompt())
                .toList();
        List<String> missing = Stream.of(completer.prompt(), completer.resource())
                .filter(name -> !name.isEmpty() && !found.contains(name))
                .toList();
        for (String name : missing) {
            fail(completer, "There is no prompt or resource template " + name + ".", name, addresses(features));
        }
        return missing.isEmpty();
    }

    private static List<String> addresses(List<Feature> features) {
        return features.stream()
                .map(each -> each instanceof Feature.Resource template ? template.uri() : each.name())
                .toList();
    }

    private void checkParameters(Completer completer, List<Feature> targets) {
        List<String> arguments =
                targets.stream().flatMap(each -> each.argumentNames().stream()).toList();
        for (Property parameter : completer.invocation().parameters()) {
            if (!arguments.contains(parameter.name())) {
                fail(
                        completer,
                        "No prompt or template that " + completer.origin() + " serves has an argument "
                                + parameter.name() + ".",
                        parameter.name(),
                        arguments);
            }
        }
    }

    private void claim(Completer completer, List<Feature> targets) {
        for (Feature target : targets) {
            Completer earlier = taken.putIfAbsent(
                    List.of(target.origin(), target.name(), completer.argument(), completer.isGeneral()), completer);
            if (earlier != null) {
                report.add(
                        Rule.BAD_COMPLETION,
                        completer.site(),
                        earlier.origin() + " and " + completer.origin() + " both complete " + completer.argument()
                                + ". Set prompt or resource on one.");
            }
        }
    }

    private void fail(Completer completer, String problem, String typed, List<String> candidates) {
        String near = Spelling.suggestion(typed, candidates);
        report.add(Rule.BAD_COMPLETION, completer.site(), problem + (near.isEmpty() ? " Correct the name." : near));
    }
}
