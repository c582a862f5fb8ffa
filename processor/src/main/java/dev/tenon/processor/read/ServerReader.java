package dev.tenon.processor.read;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import dev.tenon.McpServer;
import dev.tenon.Setting;
import dev.tenon.processor.model.CallBounds;
import dev.tenon.processor.model.Form;
import dev.tenon.processor.model.ProjectFiles;
import dev.tenon.processor.model.ServedClass;
import dev.tenon.processor.model.ServerModel;
import dev.tenon.processor.read.type.Converters;
import dev.tenon.processor.read.type.TypeReader;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;
import dev.tenon.processor.source.AnnotationUse;
import dev.tenon.processor.source.Marker;
import dev.tenon.processor.source.Reading;
import dev.tenon.spi.json.JsonObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Reads a server: its root class, the classes it includes, and its folders of prompts and skills. */
public final class ServerReader {
    private final Reading reading;
    private final Map<String, TypeReader> typesByPackage = new HashMap<>();
    private final Set<String> covered = new HashSet<>();
    private @Nullable Converters converters;

    public ServerReader(Reading reading) {
        this.reading = reading;
    }

    /** The names of the classes that were read, with their supertypes. */
    public Set<String> covered() {
        return covered;
    }

    public ServerModel read(TypeElement root) {
        AnnotationUse server =
                AnnotationUse.find(root, McpServer.class.getName()).orElseThrow();
        if (server.hasUnresolvedValue()) {
            reading.report(
                    Rule.UNRESOLVED_TYPE,
                    server.site(),
                    "@McpServer uses a class or constant that was not found, and no processor generated it. Check the import and the class path.");
        }
        String name = server.text("name").orElse("");
        if (!server.hasUnresolvedValue()) {
            WireNames.check(WireNames.Kind.SERVER, name, server.site("name"), reading.report());
        }
        List<ServedClass> classes = new ArrayList<>();
        Set<TypeElement> includedTypes = included(root, server);
        converters = new Converters(
                reading,
                Stream.concat(Stream.of(root), includedTypes.stream()).toList(),
                server.list("mappedByJackson", TypeMirror.class),
                server.site("include"));
        classes.add(readServed(root, root, Site.of(root)));
        for (TypeElement included : includedTypes) {
            ServedClass served = readServed(included, root, server.site("include"));
            if (served.isEmpty() && !Converters.anyIn(included)) {
                reading.report(
                        Rule.BAD_INCLUDE,
                        server.site("include"),
                        included.getSimpleName()
                                + " has no @McpTool, @McpPrompt or @McpResource method. Annotate one, or take the class off the list.");
            }
            classes.add(served);
        }
        classes.removeIf(ServedClass::isEmpty);
        ProjectFiles files = new ProjectFilesReader(reading, server).read(classes);
        return new ServerModel(
                ClassName.get(root),
                name,
                server.text("version").orElse("0.0.0"),
                server.text("instructions")
                        .orElseGet(() -> reading.docs().of(root).text()),
                new Presentation(server, server::site, reading.report()).ofServer(),
                FeatureReader.cacheSeconds(server, server.site("cacheSeconds"), reading.report()),
                FeatureReader.bounds(server, server::site, reading.report()),
                server.list("ignoredArguments", String.class),
                reading.naming(),
                classes,
                files,
                readForms(root, includedTypes),
                settingFields(root),
                server.site("name"));
    }

    private static List<String> settingFields(TypeElement root) {
        return ElementFilter.fieldsIn(root.getEnclosedElements()).stream()
                .filter(field -> field.getModifiers().contains(Modifier.STATIC)
                        && !field.getModifiers().contains(Modifier.PRIVATE)
                        && field.asType().getKind() == TypeKind.DECLARED
                        && ((TypeElement) ((DeclaredType) field.asType()).asElement())
                                .getQualifiedName()
                                .contentEquals(Setting.class.getName()))
                .map(field -> field.getSimpleName().toString())
                .toList();
    }

    /** Reads a class that no server of this compilation includes, to check it and to record its Javadoc. */
    public ServerModel readAlone(TypeElement type) {
        // The server that includes it may include any of this module's converters too.
        converters = new Converters(
                reading,
                reading.compilation().sourceTypes().filter(Converters::anyIn).toList(),
                List.of(),
                Site.of(type));
        List<ServedClass> classes = List.of(readClass(type, type, Site.of(type)).read(false));
        return new ServerModel(
                ClassName.get(type),
                "",
                "",
                "",
                new JsonObject(),
                0,
                CallBounds.UNSET,
                List.of(),
                reading.naming(),
                classes,
                ProjectFiles.NONE,
                readForms(type, Set.of()),
                List.of(),
                Site.of(type));
    }

    private List<Form> readForms(TypeElement root, Set<TypeElement> included) {
        new TaskReader(reading).checkCalls();
        FormReader reader = new FormReader(reading);
        Map<String, TypeElement> records = reader.find();
        Set<String> ofThisModule = Set.copyOf(records.keySet());
        Stream.concat(Stream.of(root), included.stream())
                .flatMap(type -> reading.typeUses().hierarchy(reading.typeUses().of(type)).stream())
                .filter(type -> type.kind() == TypeKind.DECLARED && Marker.anyOfTenonsIn(type.element()))
                .flatMap(type -> reading.docs().forms(type.element(), ofThisModule).stream())
                .forEach(name ->
                        records.computeIfAbsent(name, reading.compilation().elements()::getTypeElement));
        return records.values().stream()
                .flatMap(record -> reader.read(record, typesFor(record, root), Site.of(root)).stream())
                .toList();
    }

    private Set<TypeElement> included(TypeElement root, AnnotationUse server) {
        Set<TypeElement> included = new LinkedHashSet<>();
        for (TypeMirror mirror : server.list("include", TypeMirror.class)) {
            if (mirror.getKind() == TypeKind.DECLARED) {
                included.add((TypeElement) ((DeclaredType) mirror).asElement());
            } else {
                reading.report(
                        mirror.getKind() == TypeKind.ERROR ? Rule.UNRESOLVED_TYPE : Rule.BAD_INCLUDE,
                        server.site("include"),
                        mirror + " is not a class that can be found. Check the import and the class path.");
            }
        }
        included.remove(root);
        return included;
    }

    private ServedClass readServed(TypeElement type, TypeElement root, Site fallback) {
        if (!type.getTypeParameters().isEmpty()) {
            reading.report(
                    Rule.BAD_INCLUDE,
                    reading.narrowest(Site.of(type), fallback),
                    type.getSimpleName()
                            + " has type parameters, which nothing settles. Serve a subclass that names them.");
        }
        return readClass(type, root, fallback).read(true);
    }

    private ClassReader readClass(TypeElement type, TypeElement root, Site fallback) {
        ClassReader reader =
                new ClassReader(reading, typesFor(type, root), type, reading.narrowest(Site.of(type), fallback));
        reader.hierarchy().forEach(supertype -> covered.add(supertype.className()));
        return reader;
    }

    /** Beside a class, generated code can use its package-private members; but no package may span two modules. */
    private TypeReader typesFor(TypeElement type, TypeElement root) {
        Elements elements = reading.compilation().elements();
        boolean sameModule = Objects.equals(elements.getModuleOf(type), elements.getModuleOf(root));
        return typesByPackage.computeIfAbsent(
                reading.compilation().packageOf(sameModule ? type : root),
                name -> new TypeReader(reading, requireNonNull(converters), name));
    }
}
