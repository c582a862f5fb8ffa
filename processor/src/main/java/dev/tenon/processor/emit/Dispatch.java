package dev.tenon.processor.emit;

import com.palantir.javapoet.CodeBlock;
import java.util.Map;

/** Writes the body of a method of {@link dev.tenon.spi.handler.Handlers} that picks its work by name. */
final class Dispatch {
    private Dispatch() {}

    static CodeBlock on(String parameter, Map<String, CodeBlock> cases) {
        CodeBlock.Builder body =
                CodeBlock.builder().add("return switch ($L) {\n", parameter).indent();
        cases.forEach((key, value) -> body.addStatement("case $S -> $L", key, value));
        return body.addStatement("default -> throw unknown($L)", parameter)
                .unindent()
                .add("};\n")
                .build();
    }
}
