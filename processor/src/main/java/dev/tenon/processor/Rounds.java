package dev.tenon.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tenon.McpServer;
import dev.tenon.processor.emit.SourceWriter;
import dev.tenon.processor.inputs.InputFiles;
import dev.tenon.processor.model.ServerModel;
import dev.tenon.processor.read.ServerReader;
import dev.tenon.processor.read.type.JacksonVersions;
import dev.tenon.processor.report.Report;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.schema.JsonText;
import dev.tenon.processor.schema.ServerDocuments;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.Compilation;
import dev.tenon.processor.source.DocArchive;
import dev.tenon.processor.source.Marker;
import dev.tenon.processor.source.Reading;
import dev.tenon.processor.validate.ServerValidator;
import dev.tenon.spi.ServerBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.annotation.processing.Messager;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import javax.tools.StandardLocation;

/**
 * Decides when each server is read. One that has errors is tried again in every round, since another processor may yet
 * generate what it lacks, and its errors are printed in the last. Only names are kept between rounds.
 */
final class Rounds {
    private final Messager messager;
    private final Compilation compilation;
    private final DocArchive docArchive;
    private final Set<String> pendingServers = new TreeSet<>();
    private final Set<String> annotatedClasses = new TreeSet<>();
    private final Set<String> markedClasses = new TreeSet<>();
    private final Set<String> publicRecords = new TreeSet<>();
    private final Set<String> servedClasses = new HashSet<>();
    private final Map<String, String> rootsByServerName = new HashMap<>();
    private final Map<String, String> resources = new TreeMap<>();
    private boolean first = true;
    private boolean sawLombok;

    Rounds(ProcessingEnvironment environment) {
        this.messager = environment.getMessager();
        this.compilation = new Compilation(environment);
        this.docArchive = new DocArchive(compilation);
    }

    void process(RoundEnvironment round) {
        ElementFilter.typesIn(round.getRootElements()).forEach(this::collect);
        // Lombok adds its getters and constructors during the first round, and always asks for another.
        boolean waitForLombok = first && sawLombok;
        first = false;
        if (!waitForLombok) {
            pendingServers.removeIf(name -> attempt(name, round.processingOver(), this::generate));
        }
        if (round.processingOver()) {
            annotatedClasses.stream()
                    .filter(name -> !servedClasses.contains(name))
                    .forEach(name -> attempt(name, true, this::checkUnserved));
            // A module without a server is a library, and reading Javadoc archives it.
            if (rootsByServerName.isEmpty()) {
                publicRecords.forEach(name ->
                        attempt(name, true, (record, reading) -> reading.docs().of(record)));
                markedClasses.forEach(name -> attempt(
                        name, true, (type, reading) -> markedMethods(type).forEach(reading.docs()::of)));
            }
            docArchive.files().forEach((path, json) -> resources.put(path, JsonText.indented(json)));
            resources.forEach(this::save);
            compilation.option(InputFiles.OPTION).ifPresent(this::saveInputs);
        }
    }

    private void collect(TypeElement type) {
        String name = type.getQualifiedName().toString();
        if (name.isEmpty() || compilation.elements().getTypeElement(name) == null) {
            if (Marker.anyOfTenonsIn(type)) {
                Report report = new Report();
                report.add(
                        Rule.INACCESSIBLE,
                        Site.of(type),
                        "Generated code cannot name the class of a compact source file. Declare a class around its methods.");
                report.printTo(messager);
            }
            return;
        }
        compilation.addSourceType(type);
        if (AnnotationUse.find(type, McpServer.class.getName()).isPresent()) {
            pendingServers.add(name);
        } else if (Marker.anyOfTenonsIn(type)) {
            annotatedClasses.add(name);
        }
        if (markedMethods(type).findAny().isPresent()) {
            markedClasses.add(name);
        }
        if (type.getKind() == ElementKind.RECORD && type.getModifiers().contains(Modifier.PUBLIC)) {
            publicRecords.add(name);
        }
        sawLombok |= Stream.concat(Stream.of(type), type.getEnclosedElements().stream())
                .flatMap(element -> AnnotationUse.on(element).stream())
                .anyMatch(annotation -> annotation.name().startsWith("lombok."));
        ElementFilter.typesIn(type.getEnclosedElements()).forEach(this::collect);
    }

    /** The methods that Tenon's or another framework's annotations mark. */
    private static Stream<ExecutableElement> markedMethods(TypeElement type) {
        return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                .filter(method -> !Marker.on(method).isEmpty());
    }

    private interface Step {
        void run(TypeElement type, Reading reading) throws IOException;
    }

    /** Returns whether the step is done with, and its findings printed. */
    private boolean attempt(String typeName, boolean lastChance, Step step) {
        TypeElement type = requireNonNull(compilation.elements().getTypeElement(typeName));
        Reading reading = Reading.start(compilation, docArchive, type);
        try {
            step.run(type, reading);
        } catch (IOException e) {
            reading.report(
                    Rule.PROCESSOR_FAILURE,
                    Site.of(type),
                    "The code for " + type.getSimpleName() + " could not be written: " + e.getMessage()
                            + ". If a class of yours has that name, rename it.");
            lastChance = true;
        } catch (RuntimeException | StackOverflowError e) {
            // Code that does not compile can put the compiler's own model in any state; its errors then show too.
            reading.report(
                    Rule.PROCESSOR_FAILURE,
                    Site.of(type),
                    "Tenon could not process " + type.getSimpleName() + " (" + e + " in "
                            + Arrays.stream(e.getStackTrace())
                                    .filter(frame -> frame.getClassName().startsWith("dev.tenon"))
                                    .findFirst()
                                    .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                                    .orElse("the compiler")
                            + "). Fix any other errors; if this one stays, please report it.");
        }
        if (reading.report().hasErrors() && !lastChance) {
            return false;
        }
        reading.report().printTo(messager);
        return true;
    }

    private void generate(TypeElement root, Reading reading) throws IOException {
        ServerReader reader = new ServerReader(reading);
        ServerModel server = reader.read(root);
        servedClasses.addAll(reader.covered());
        String rootName = server.root().canonicalName();
        String owner = rootsByServerName.computeIfAbsent(server.name(), any -> rootName);
        if (!owner.equals(rootName)) {
            reading.report(
                    Rule.DUPLICATE_NAME,
                    server.site(),
                    owner + " is also the server " + server.name() + ". Rename one.");
        }
        Optional<ServerDocuments> valid = new ServerValidator(server, reading.report()).validate();
        if (valid.isPresent()) {
            ServerDocuments documents = valid.get();
            JacksonVersions.checkResults(server, reading);
            new SourceWriter(compilation).write(server, documents, root);
            resources.put("META-INF/mcp/" + server.name() + ".json", documents.contract());
            resources.merge(
                    "META-INF/services/" + ServerBuilder.class.getName(),
                    server.builder().reflectionName() + "\n",
                    String::concat);
        }
    }

    private void checkUnserved(TypeElement type, Reading reading) {
        // A generic base class cannot be judged until a subclass names its type arguments, so its findings are dropped.
        Reading checked = type.getTypeParameters().isEmpty() ? reading : Reading.start(compilation, docArchive, type);
        new ServerValidator(new ServerReader(checked).readAlone(type), checked.report()).validate();
        if (!reading.report().hasErrors()) {
            reading.report(
                    Rule.NOT_SERVED,
                    Site.of(type),
                    "No server in this compilation includes " + type.getSimpleName()
                            + ", so its methods are not served. Add it to include in an @McpServer, or mark it @McpServer itself.");
        }
    }

    private void save(String path, String text) {
        try (OutputStream out = compilation
                .filer()
                .createResource(StandardLocation.CLASS_OUTPUT, "", path)
                .openOutputStream()) {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            reportUnwritten(path, e);
        }
    }

    private void saveInputs(String record) {
        try {
            compilation.inputs().save(Path.of(record));
        } catch (IOException | InvalidPathException e) {
            reportUnwritten(record, e);
        }
    }

    private void reportUnwritten(String path, Exception cause) {
        messager.printMessage(
                Diagnostic.Kind.ERROR,
                "[" + Rule.PROCESSOR_FAILURE.tag() + "] " + path + " could not be written: " + cause.getMessage());
    }
}
