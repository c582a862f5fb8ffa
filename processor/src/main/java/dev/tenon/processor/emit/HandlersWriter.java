package dev.tenon.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.tenon.PromptResult;
import dev.tenon.ResourcePage;
import dev.tenon.ResourceResult;
import dev.tenon.ToolResult;
import dev.tenon.processor.model.Argument;
import dev.tenon.processor.model.Direction;
import dev.tenon.processor.model.Invocation;
import dev.tenon.processor.model.JavaTypes;
import dev.tenon.processor.model.Property;
import dev.tenon.processor.model.Result;
import dev.tenon.processor.model.ServedClass;
import dev.tenon.processor.model.ValueType;
import dev.tenon.spi.codec.BeanValidation;
import dev.tenon.spi.codec.Converter;
import dev.tenon.spi.codec.Fields;
import dev.tenon.spi.handler.Call;
import dev.tenon.spi.handler.Handlers;
import dev.tenon.spi.handler.Instance;
import dev.tenon.spi.handler.ToolResults;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes the class that decodes arguments, calls one class's methods, and encodes their results. */
final class HandlersWriter {
    private final ServedClass served;
    private final Modifier[] visibility;
    private final CodecNames codecs;
    private final ClassName typeName;
    private final TypeSpec.Builder type;
    private final String field;
    private final NameAllocator methodNames = new NameAllocator();
    private final List<MethodSpec> handlerMethods = new ArrayList<>();

    /** One case of a dispatching switch. */
    private record Case(
            String key, Invocation invocation, Function<CodeBlock, CodeBlock> reply, boolean ignoresUnknown) {
        Case(String key, Invocation invocation, Function<CodeBlock, CodeBlock> reply) {
            this(key, invocation, reply, false);
        }
    }

    HandlersWriter(ServedClass served, ClassName name, Modifier[] visibility, CodecNames codecs) {
        this.served = served;
        this.visibility = visibility;
        this.codecs = codecs;
        this.typeName = name;
        this.type = TypeSpec.classBuilder(name);
        this.field = newScope().add(served.javaType().simpleName());
        // In an inner class, a handler of this name would hide the inherited method that the switch calls.
        methodNames.newName("unknown");
    }

    TypeSpec.Builder write() {

        type.addJavadoc("Calls the annotated methods of {@link $T}.\n", served.javaType())
                .addModifiers(visibility)
                .addModifiers(Modifier.FINAL)
                .superclass(Handlers.class);
        addConstruction();
        ResultCode results = new ResultCode(new EncoderCode(codecs));
        dispatch(
                "callTool",
                "name",
                TypeName.get(ToolResult.class),
                CodeBlock.of("$T.notFound()", ToolResults.class),
                served.tools().stream()
                        .map(tool -> new Case(tool.name(), tool.invocation(), value -> results.tool(tool, value))));
        dispatch(
                "getPrompt",
                "name",
                TypeName.get(PromptResult.class),
                CodeBlock.of("$T.of()", PromptResult.class),
                served.prompts().stream()
                        .map(prompt ->
                                new Case(prompt.name(), prompt.invocation(), value -> results.prompt(prompt, value))));
        dispatch(
                "readResource",
                "declaredUri",
                TypeName.get(ResourceResult.class),
                CodeBlock.of("$T.of()", ResourceResult.class),
                served.resources().stream()
                        .map(resource -> new Case(
                                resource.uri(), resource.invocation(), value -> results.resource(resource, value))));
        dispatch(
                "listResources",
                "uriTemplate",
                TypeName.get(ResourcePage.class),
                CodeBlock.of("$T.last($T.of())", ResourcePage.class, List.class),
                served.listers().stream()
                        .map(lister -> new Case(
                                lister.template(), lister.invocation(), value -> results.page(lister, value))));
        dispatch(
                "complete",
                "key",
                ParameterizedTypeName.get(List.class, String.class),
                CodeBlock.of("$T.of()", List.class),
                served.completers().stream()
                        .map(completer -> new Case(
                                completer.key(),
                                completer.invocation(),
                                value -> CodeBlock.of("$T.copyOf($L)", List.class, value),
                                true)));
        addConverters();
        return type.addMethods(handlerMethods);
    }

    private void addConverters() {
        if (served.converters().isEmpty()) {
            return;
        }
        CodeBlock converters = served.converters().stream()
                .map(each -> {
                    boolean reads = each.method().direction() == Direction.INPUT;
                    return CodeBlock.of(
                            "$T.$L($T.class, $L)",
                            Converter.class,
                            reads ? "fromJson" : "toJson",
                            JavaTypes.erasure(each.method().javaType()),
                            each.accept(reads ? new DecoderCode(codecs) : new EncoderCode(codecs)));
                })
                .collect(CodeBlock.joining(",\n"));
        type.addMethod(MethodSpec.methodBuilder("converters")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .returns(ParameterizedTypeName.get(List.class, Converter.class))
                .addStatement("return $T.of(\n$L)", List.class, converters)
                .build());
    }

    private void addConstruction() {
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addModifiers(visibility);
        if (!served.needsInstance()) {
            type.addMethod(constructor.build());
            return;
        }
        TypeName instance = ParameterizedTypeName.get(ClassName.get(Instance.class), served.javaType());
        type.addField(instance, field, Modifier.PRIVATE, Modifier.FINAL)
                .addMethod(constructor
                        .addParameter(instance, field)
                        .addStatement("super($L)", field)
                        .addStatement("this.$1L = $1L", field)
                        .build());
        if (served.constructible()) {
            type.addMethod(MethodSpec.methodBuilder("defaultInstance")
                    .addModifiers(visibility)
                    .addModifiers(Modifier.STATIC)
                    .returns(instance)
                    .addStatement("return $T.lazy($T::new)", Instance.class, served.javaType())
                    .build());
        }
    }

    private void dispatch(String name, String parameter, TypeName returns, CodeBlock notFound, Stream<Case> cases) {
        List<Case> sorted = cases.sorted(Comparator.comparing(Case::key)).toList();
        if (sorted.isEmpty()) {
            return;
        }
        List<Dispatch.Case> calls = new ArrayList<>();
        for (Case each : sorted) {
            MethodSpec handler = handler(each, returns, notFound);
            CodeBlock call = each.invocation().result().timing() == Result.Timing.NOW
                    ? CodeBlock.of("$T.completedFuture($N(call))", CompletableFuture.class, handler)
                    : CodeBlock.of("$N(call)", handler);
            calls.add(new Dispatch.Case(each.key(), call, List.of(handler)));
        }
        MethodSpec signature = MethodSpec.methodBuilder(name)
                .returns(stageOf(returns))
                .addParameter(String.class, parameter)
                .addParameter(Call.class, "call")
                .addException(Throwable.class)
                .build();
        handlerMethods.addAll(Dispatch.add(type, typeName, signature, calls));
    }

    private MethodSpec handler(Case handled, TypeName returns, CodeBlock notFound) {
        Invocation invocation = handled.invocation();
        Result result = invocation.result();
        MethodSpec.Builder method = MethodSpec.methodBuilder(methodNames.newName(invocation.methodName()))
                .addModifiers(Modifier.PRIVATE)
                .returns(result.timing() == Result.Timing.NOW ? returns : stageOf(returns))
                .addParameter(Call.class, "call")
                .addException(
                        result.timing() != Result.Timing.NOW || invocation.throwsThrowable()
                                ? Throwable.class
                                : Exception.class)
                .addStatement("$T arguments = call.arguments()", Fields.class);
        Locals locals = newScope();
        locals.add(field);
        FieldReads reads = new FieldReads(new DecoderCode(codecs), locals, "arguments", method);
        reads.begin(invocation.parameters());
        CodeBlock arguments = reads.arguments(invocation.arguments());
        method.addStatement(handled.ignoresUnknown() ? "arguments.finishIgnoringUnknown()" : "arguments.finish()");

        CodeBlock target =
                invocation.isStatic() ? CodeBlock.of("$T", invocation.owner()) : CodeBlock.of("$L.get()", field);
        if (invocation.parameters().stream().anyMatch(Property::needsValidator)) {
            Stream<String> validated = invocation.arguments().stream()
                    .map(argument -> argument instanceof Argument.Given given
                                    && given.property().needsValidator()
                            ? given.property().name()
                            : "");
            method.addStatement(
                    "$T.validateCall($L, $S, call.codecs(),$W$T.of($L),$Wnew $T[] {$L})",
                    BeanValidation.class,
                    target,
                    invocation.signature(),
                    List.class,
                    CodecCode.strings(validated),
                    Object.class,
                    arguments);
        }
        CodeBlock call = CodeBlock.of("$L.$L($L)", target, invocation.methodName(), arguments);
        if (result.timing() == Result.Timing.NOW) {
            method.addStatement(
                    result.shape() == Result.Shape.NOTHING
                            ? call
                            : CodeBlock.of("$T result =$W$L", result.javaType(), call));
            return method.addCode(reply(handled, returns, notFound)).build();
        }
        return method.addCode(
                        "return call.$L($L, result -> {\n$>",
                        result.timing() == Result.Timing.MONO ? "whenMonoDone" : "whenDone",
                        result.timing() == Result.Timing.UNI
                                ? CodeBlock.of("$L.subscribeAsCompletionStage()", call)
                                : call)
                .addCode(reply(handled, returns, notFound))
                .addCode("$<});\n")
                .build();
    }

    /** The statements that turn the variable {@code result} into what the handler returns. */
    private static CodeBlock reply(Case handled, TypeName returns, CodeBlock notFound) {
        Result result = handled.invocation().result();
        CodeBlock.Builder code = CodeBlock.builder();
        boolean isTool = returns.equals(TypeName.get(ToolResult.class));
        if (isTool) {
            code.addStatement("call.toolHasRun()");
        }
        boolean optional = result.absence() != null && result.absence() != ValueType.Maybe.Kind.NULLABLE;
        if (result.absence() != null) {
            // An empty Mono gives null, whatever its type.
            String empty =
                    result.timing() == Result.Timing.MONO ? "result == null || result.isEmpty()" : "result.isEmpty()";
            code.beginControlFlow("if ($L)", optional ? empty : "result == null")
                    .addStatement(
                            "return $L",
                            isTool && handled.invocation().maySucceedWithNothing()
                                    ? CodeBlock.of("$T.nothing($L)", ToolResults.class, result.hasSchema())
                                    : notFound)
                    .endControlFlow();
        }
        return code.addStatement(
                        "return $L", handled.reply().apply(CodeBlock.of(optional ? "result.orElseThrow()" : "result")))
                .build();
    }

    private static TypeName stageOf(TypeName result) {
        return ParameterizedTypeName.get(ClassName.get(CompletionStage.class), result);
    }

    private static Locals newScope() {
        // A variable would hide the package of the same name wherever a class has to be named in full.
        return new Locals("dev", "java", "call", "arguments", "result");
    }
}
