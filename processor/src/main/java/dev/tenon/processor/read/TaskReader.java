package dev.tenon.processor.read;

import dev.tenon.processor.model.Invocation;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.AskedTypes;
import dev.tenon.processor.source.Compilation;
import dev.tenon.processor.source.Reading;
import dev.tenon.spi.protocol.TaskUse;
import dev.tenon.spi.server.TenonVersion;
import javax.lang.model.element.Element;

/** Finds out which tools can become tasks, and checks that the module which runs them is there. */
final class TaskReader {
    private static final String MODULE_CLASS = "dev.tenon.tasks.Tasks";

    private final Reading reading;
    private final Compilation compilation;

    TaskReader(Reading reading) {
        this.reading = reading;
        this.compilation = reading.compilation();
    }

    TaskUse ofTool(AnnotationUse annotation, Site site, Element method, Invocation invocation) {
        if (annotation.value("task", Boolean.class).orElse(false)) {
            requireModule("task = true", site);
            return TaskUse.ALWAYS;
        }
        // The context may be passed on to any helper, and the body of a method in a jar cannot be seen.
        boolean mayStart = invocation.takesContext()
                && compilation.has(MODULE_CLASS)
                && (!compilation.taskStarts().isEmpty() || !compilation.isInSource(method));
        return mayStart ? TaskUse.ON_REQUEST : TaskUse.NEVER;
    }

    /** Checks the calls of {@code startTask} and {@code requireTask} in source. */
    void checkCalls() {
        for (AskedTypes.Use call : compilation.taskStarts()) {
            if (call.isCertain(compilation)) {
                requireModule(
                        call.written() + "()", Site.of(compilation.elements().getTypeElement(call.caller())));
            }
        }
    }

    private void requireModule(String use, Site site) {
        if (!compilation.has(MODULE_CLASS)) {
            reading.report(
                    Rule.MISSING_DEPENDENCY,
                    site,
                    use + " needs the dependency dev.tenon:tenon-tasks:" + TenonVersion.VALUE
                            + ". Add it to the project.");
        }
    }
}
