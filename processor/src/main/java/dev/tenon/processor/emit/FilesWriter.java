package dev.tenon.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.tenon.processor.model.EmbeddedFile;
import dev.tenon.processor.model.ServerModel;
import dev.tenon.spi.handler.Handlers;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * Writes {@code ZonesMcpFiles}, which holds the bytes of skills and views. They are constants for the same reason as the catalog is, in
 * nested classes that load only when one of their files is read.
 */
final class FilesWriter {
    private static final int CHARS_PER_CONSTANT = 60_000;
    private static final int CHARS_PER_CLASS = 500_000;
    private static final int FILES_PER_CLASS = 200;

    private FilesWriter() {}

    static ClassName nameFor(ServerModel server) {
        return server.generated().peerClass(server.generated().simpleName() + "Files");
    }

    static TypeSpec.Builder write(ServerModel server) {
        TypeSpec.Builder type = TypeSpec.classBuilder(nameFor(server))
                .addJavadoc("The files that {@link $T} serves, in Base64.\n", server.generated())
                .addModifiers(Modifier.FINAL)
                .superclass(Handlers.class);
        MethodSpec.Builder find =
                lookUp("embeddedFile").addAnnotation(Override.class).addModifiers(Modifier.PUBLIC);
        List<EmbeddedFile> files = server.files().distinctContents();
        int start = 0;
        while (start < files.size()) {
            int end = start;
            for (long chars = 0;
                    end < files.size() && end - start < FILES_PER_CLASS && chars < CHARS_PER_CLASS;
                    end++) {
                chars += files.get(end).base64().length();
            }
            TypeSpec part = part(files, start, end);
            type.addType(part);
            if (end < files.size()) {
                find.beginControlFlow("if (index < $L)", end)
                        .addStatement("return $N.file(index)", part)
                        .endControlFlow();
            } else {
                find.addStatement("return $N.file(index)", part);
            }
            start = end;
        }
        return type.addMethod(find.build());
    }

    private static TypeSpec part(List<EmbeddedFile> files, int start, int end) {
        MethodSpec.Builder file = lookUp("file").addModifiers(Modifier.STATIC).addCode("return switch (index) {\n$>");
        for (int index = start; index < end; index++) {
            file.addCode(
                    "// $L\ncase $L -> $L;\n",
                    files.get(index).uri(),
                    index,
                    constants(files.get(index).base64()));
        }
        file.addCode("default -> throw unknown(\"the file \" + index);\n$<};\n");
        return TypeSpec.classBuilder("From" + start)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .addMethod(file.build())
                .build();
    }

    private static MethodSpec.Builder lookUp(String name) {
        return MethodSpec.methodBuilder(name).returns(String.class).addParameter(int.class, "index");
    }

    private static CodeBlock constants(String base64) {
        if (base64.length() <= CHARS_PER_CONSTANT) {
            return CodeBlock.of("\"$L\"", base64);
        }
        List<CodeBlock> parts = new ArrayList<>();
        for (int from = 0; from < base64.length(); from += CHARS_PER_CONSTANT) {
            parts.add(constants(base64.substring(from, Math.min(from + CHARS_PER_CONSTANT, base64.length()))));
        }
        return CodeBlock.of("$T.join(\"\",$>$>\n$L$<$<)", String.class, CodeBlock.join(parts, ",\n"));
    }
}
