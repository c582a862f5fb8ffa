package dev.tenon.processor;

import com.google.auto.service.AutoService;
import dev.tenon.processor.inputs.InputFiles;
import dev.tenon.processor.read.files.ProjectRoot;
import dev.tenon.processor.report.Report;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.spi.server.TenonVersion;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Turns each {@code @McpServer} class into a server, in four steps:
 *
 * <ol>
 *   <li>{@code read} turns declarations, seen through {@code source}, into the records of {@code model}, and notes each
 *       mistake in a {@code report};
 *   <li>{@code validate} checks what only the whole server shows, last of all the size of the JSON that {@code schema}
 *       makes of it;
 *   <li>{@code emit} writes the Java, only for a server without errors;
 *   <li>the JSON files are saved in the last round.
 * </ol>
 *
 * <p>It is not declared incremental for Gradle, which would then hand over unchanged classes without their Javadoc.
 */
@AutoService(Processor.class)
public final class McpProcessor extends AbstractProcessor {
    /** A compile-time constant, so it is the version that this processor was built with. */
    private static final String VERSION = TenonVersion.VALUE;

    private @Nullable Rounds rounds;
    private boolean stopped;

    /** Called by the compiler. */
    public McpProcessor() {}

    /** All, since a module of plain records has no annotation of Tenon's but still needs its Javadoc recorded. */
    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Set.of("*");
    }

    @Override
    public Set<String> getSupportedOptions() {
        return Set.of(ProjectRoot.OPTION, InputFiles.OPTION);
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        if (rounds == null && !stopped) {
            stopped = !runtimeMatches(round) || !releaseFits(round);
            rounds = stopped ? null : new Rounds(processingEnv);
        }
        if (rounds != null) {
            rounds.process(round);
        }
        return false;
    }

    /** Otherwise javac would report the syntax of the generated code. A module without a server may be older. */
    private boolean releaseFits(RoundEnvironment round) {
        SourceVersion source = processingEnv.getSourceVersion();
        TypeElement server = processingEnv.getElementUtils().getTypeElement("dev.tenon.McpServer");
        if (source.compareTo(SourceVersion.RELEASE_17) >= 0 || server == null) {
            return true;
        }
        Set<? extends Element> servers = round.getElementsAnnotatedWith(server);
        Report report = new Report();
        servers.forEach(element -> report.add(
                Rule.VERSION_MISMATCH,
                Site.of(element),
                "A server needs Java 17 or later, but this is compiled as Java "
                        + source.name().replace("RELEASE_", "")
                        + ". Compile with --release 17. In Maven, set the property maven.compiler.release."));
        report.printTo(processingEnv.getMessager());
        return servers.isEmpty();
    }

    /** Comes first, as the rest of the processor runs on the runtime's classes. */
    private boolean runtimeMatches(RoundEnvironment round) {
        TypeElement version = processingEnv.getElementUtils().getTypeElement("dev.tenon.internal.version.Version");
        if (version == null) {
            return true;
        }
        Object found =
                ElementFilter.fieldsIn(version.getEnclosedElements()).get(0).getConstantValue();
        if (VERSION.equals(found)) {
            return true;
        }
        TypeElement server = processingEnv.getElementUtils().getTypeElement("dev.tenon.McpServer");
        Report report = new Report();
        Stream.<Element>concat(round.getElementsAnnotatedWith(server).stream(), round.getRootElements().stream())
                .findFirst()
                .ifPresent(element -> report.add(
                        Rule.VERSION_MISMATCH,
                        Site.of(element),
                        "tenon-processor is " + VERSION + " but tenon-runtime is " + found
                                + ". Give both the same version."));
        report.printTo(processingEnv.getMessager());
        return false;
    }
}
