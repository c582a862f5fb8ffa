package dev.tenon.processor.emit;

import com.palantir.javapoet.CodeBlock;
import dev.tenon.PromptMessage;
import dev.tenon.PromptResult;
import dev.tenon.ResourceContents;
import dev.tenon.ResourcePage;
import dev.tenon.ResourceResult;
import dev.tenon.processor.model.Feature;
import dev.tenon.processor.model.Lister;
import dev.tenon.processor.model.Result;
import dev.tenon.spi.codec.Encoders;
import dev.tenon.spi.handler.ForeignResults;
import dev.tenon.spi.handler.ToolResults;

/** The expression that turns a method's result into what its handler returns. */
final class ResultCode {
    private final EncoderCode encoders;

    ResultCode(EncoderCode encoders) {
        this.encoders = encoders;
    }

    CodeBlock tool(Feature.Tool tool, CodeBlock value) {
        Result result = tool.invocation().result();
        return result.withExtras()
                ? CodeBlock.of(
                        "$T.withExtras($L,$W$L)",
                        ToolResults.class,
                        toolValue(result, CodeBlock.of("$L.value()", value)),
                        value)
                : toolValue(result, value);
    }

    private CodeBlock toolValue(Result result, CodeBlock value) {
        return switch (result.shape()) {
            case NOTHING -> CodeBlock.of("$T.done()", ToolResults.class);
            case WHOLE -> value;
            case FOREIGN -> CodeBlock.of("$T.tool($L, call)", ForeignResults.class, value);
            case READY, READY_LIST -> CodeBlock.of("$T.of($L)", ToolResults.class, value);
            case TEXT -> encoded(ToolResults.class, "text", value, result);
            case OBJECT -> encoded(ToolResults.class, "object", value, result);
            case OTHER_JSON -> encoded(ToolResults.class, "wrapped", value, result);
            case ANY -> encoded(ToolResults.class, "any", value, result);
            case ANY_OR_NOTHING ->
                CodeBlock.of(
                        "$L == null$W? $T.done()$W: $L",
                        value,
                        ToolResults.class,
                        encoded(ToolResults.class, "any", value, result));
        };
    }

    CodeBlock prompt(Feature.Prompt prompt, CodeBlock value) {
        Result result = prompt.invocation().result();
        if (result.shape() == Result.Shape.FOREIGN) {
            return CodeBlock.of("$T.prompt($L, call)", ForeignResults.class, value);
        }
        return whole(
                PromptResult.class,
                result,
                result.shape() == Result.Shape.TEXT ? CodeBlock.of("$T.user($L)", PromptMessage.class, value) : value);
    }

    CodeBlock resource(Feature.Resource resource, CodeBlock value) {
        Result result = resource.invocation().result();
        if (result.shape() == Result.Shape.FOREIGN) {
            return CodeBlock.of("$T.resource($L, $S, call)", ForeignResults.class, value, resource.mimeType());
        }
        if (result.data() == null) {
            return whole(ResourceResult.class, result, value);
        }
        CodeBlock body = result.isBinary()
                ? value
                : encoded(Encoders.class, result.shape() == Result.Shape.TEXT ? "toText" : "toJson", value, result);
        return whole(
                ResourceResult.class,
                result,
                CodeBlock.of(
                        "$T.$L(call.uri(), $S,$W$L)",
                        ResourceContents.class,
                        result.isBinary() ? "binary" : "text",
                        resource.mimeType(),
                        body));
    }

    CodeBlock page(Lister lister, CodeBlock value) {
        return lister.invocation().result().shape() == Result.Shape.WHOLE
                ? value
                : CodeBlock.of("$T.last($L)", ResourcePage.class, value);
    }

    private static CodeBlock whole(Class<?> type, Result result, CodeBlock parts) {
        return result.shape() == Result.Shape.WHOLE ? parts : CodeBlock.of("$T.of($L)", type, parts);
    }

    private CodeBlock encoded(Class<?> owner, String method, CodeBlock value, Result result) {
        return CodeBlock.of(
                "$T.$L($L,$W$L,$W$L)",
                owner,
                method,
                value,
                result.requireData().accept(encoders),
                owner == ToolResults.class ? "call" : "call.codecs()");
    }
}
