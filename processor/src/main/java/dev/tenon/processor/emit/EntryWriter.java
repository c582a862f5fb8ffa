package dev.tenon.processor.emit;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.tenon.ObjectSource;
import dev.tenon.Server;
import dev.tenon.processor.model.Invocation;
import dev.tenon.processor.model.ServedClass;
import dev.tenon.processor.model.ServerModel;
import dev.tenon.processor.source.Compilation;
import dev.tenon.processor.source.ForeignApis;
import dev.tenon.spi.ServerBuilder;
import dev.tenon.spi.handler.Instance;
import dev.tenon.spi.settings.DeclaredSettings;
import dev.tenon.spi.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.lang.model.element.Modifier;

/** Writes {@code ZonesMcp}: the builder and, where no object needs arguments, {@code main}. */
final class EntryWriter {
    private final ServerModel server;
    private final Map<ClassName, ClassName> handlers;
    private final List<ClassName> formHandlers;
    private final ClassName builder;
    private final Compilation compilation;

    EntryWriter(
            ServerModel server,
            Map<ClassName, ClassName> handlers,
            List<ClassName> formHandlers,
            Compilation compilation) {
        this.compilation = compilation;
        this.formHandlers = formHandlers;
        this.server = server;
        this.handlers = handlers;
        this.builder = server.builder();
    }

    TypeSpec.Builder write() {
        TypeSpec.Builder entry = TypeSpec.classBuilder(server.generated())
                .addJavadoc("The MCP server that {@link $T} declares.\n", server.root())
                .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .build());
        if (server.classes().stream().allMatch(served -> served.constructible() || !served.needsInstance())) {
            entry.addMethod(MethodSpec.methodBuilder("main")
                    .addJavadoc("Runs the command line, which serves when there are no arguments.\n")
                    .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                    .addParameter(String[].class, "args")
                    .addStatement("builder().build().run(args)")
                    .build());
        }
        return entry.addMethod(MethodSpec.methodBuilder("builder")
                        .addJavadoc("Returns a builder, to supply the server's objects and settings.\n")
                        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                        .returns(builder)
                        .addStatement("return new $T()", builder)
                        .build())
                .addType(builderClass());
    }

    private TypeSpec builderClass() {
        TypeSpec.Builder type = TypeSpec.classBuilder(builder)
                .addJavadoc("Collects the server's objects and settings.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .superclass(ParameterizedTypeName.get(ClassName.get(ServerBuilder.class), builder))
                .addMethod(builderConstructor());
        addLibrarySetters(type);
        CodeBlock.Builder fromSource = CodeBlock.builder();
        Locals names = new Locals();
        List<CodeBlock> created = new ArrayList<>();
        for (ServedClass served : server.classes()) {
            ClassName handlersClass = requireNonNull(handlers.get(served.javaType()));
            if (served.needsInstance()) {
                String name = names.add(methodName(served));
                addSetters(type, served, handlersClass, name);
                fromSource.addStatement("this.$L = $T.from(source, $T.class)", name, Instance.class, served.javaType());
                created.add(CodeBlock.of("new $T($T.forNewServer($L, $S))", handlersClass, Instance.class, name, name));
            } else {
                created.add(CodeBlock.of("new $T()", handlersClass));
            }
        }
        if (!fromSource.isEmpty()) {
            type.addMethod(MethodSpec.methodBuilder("objectsFrom")
                    .addAnnotation(Override.class)
                    .addModifiers(Modifier.PUBLIC)
                    .returns(builder)
                    .addParameter(ObjectSource.class, "source")
                    .addCode(fromSource.build())
                    .addStatement("return this")
                    .build());
        }
        formHandlers.forEach(forms -> created.add(CodeBlock.of("new $T()", forms)));
        if (!server.files().embedded().isEmpty()) {
            created.add(CodeBlock.of("new $T()", FilesWriter.nameFor(server)));
        }
        return type.addMethod(MethodSpec.methodBuilder("build")
                        .addAnnotation(Override.class)
                        .addModifiers(Modifier.PUBLIC)
                        .returns(Server.class)
                        .addStatement(
                                "return assemble($1T.index(), $1T.schemas(), $2T.of($3L))",
                                CatalogWriter.nameFor(server),
                                List.class,
                                created.isEmpty() ? "" : CodeBlock.of("\n$L", CodeBlock.join(created, ",\n")))
                        .build())
                .build();
    }

    private MethodSpec builderConstructor() {
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
                .addJavadoc("For a framework that loads it as a service.\n")
                .addModifiers(Modifier.PUBLIC)
                .addStatement("super($S)", server.name());
        server.classes().stream()
                .flatMap(ServedClass::invocations)
                .map(Invocation::dialect)
                .distinct()
                .sorted()
                .flatMap(dialect -> ForeignApis.exceptionsForModel(dialect).stream())
                .filter(compilation::has)
                .forEach(name -> constructor.addStatement(
                        "mapException($1T.class, $1T::getMessage)", ClassName.bestGuess(name)));
        if (!server.settingFields().isEmpty()) {
            CodeBlock fields = server.settingFields().stream()
                    .map(field -> CodeBlock.of("$T.$L", server.root(), field))
                    .collect(CodeBlock.joining(", "));
            constructor.addStatement("with(new $T(() -> $T.of($L)))", DeclaredSettings.class, List.class, fields);
        }
        return constructor.build();
    }

    /** Classes of the same name are told apart by what they lie in: {@code billingTools} and {@code ordersTools}. */
    private String methodName(ServedClass served) {
        ClassName type = served.javaType();
        if (server.classes().stream()
                        .filter(other -> other.javaType().simpleName().equals(type.simpleName()))
                        .count()
                == 1) {
            return Words.lowerCamelCase(type.simpleName());
        }
        String[] path = type.canonicalName().split("\\.", -1);
        return Words.lowerCamelCase(path[Math.max(0, path.length - 2)]) + type.simpleName();
    }

    private void addSetters(TypeSpec.Builder type, ServedClass served, ClassName handlersClass, String name) {
        TypeName object = served.javaType();
        FieldSpec.Builder field = FieldSpec.builder(
                ParameterizedTypeName.get(ClassName.get(Instance.class), object), name, Modifier.PRIVATE);
        if (served.constructible()) {
            field.initializer("$T.defaultInstance()", handlersClass);
        }
        type.addField(field.build())
                .addMethod(setter(name, "Serves this object. Tenon never closes it.\n")
                        .addParameter(object, "instance")
                        .addStatement("this.$L = $T.given(instance)", name, Instance.class)
                        .addStatement("return this")
                        .build())
                .addMethod(setter(name, "Gets the object at first use, and closes it with the server.\n")
                        .addParameter(
                                ParameterizedTypeName.get(
                                        ClassName.get(Supplier.class), WildcardTypeName.subtypeOf(object)),
                                "supplier")
                        .addStatement("this.$L = $T.lazy(supplier::get)", name, Instance.class)
                        .addStatement("return this")
                        .build());
    }

    /** These name optional libraries, so they exist only where the class path has them. */
    private void addLibrarySetters(TypeSpec.Builder type) {
        if (compilation.hasJackson2()) {
            type.addMethod(setter("mapper", "Has the application's own Jackson 2 mapper write the server's objects.\n")
                    .addParameter(ClassName.get("com.fasterxml.jackson.databind", "ObjectMapper"), "mapper")
                    .addStatement("setJackson2Mapper(mapper)")
                    .addStatement("return this")
                    .build());
        }
        if (compilation.hasValidator()) {
            type.addMethod(setter("validator", "Checks the application's own constraints with this validator.\n")
                    .addParameter(ClassName.get("jakarta.validation", "Validator"), "validator")
                    .addStatement("setValidator(validator)")
                    .addStatement("return this")
                    .build());
        }
    }

    private MethodSpec.Builder setter(String name, String javadoc) {
        return MethodSpec.methodBuilder(name)
                .addJavadoc(javadoc)
                .addModifiers(Modifier.PUBLIC)
                .returns(builder);
    }
}
