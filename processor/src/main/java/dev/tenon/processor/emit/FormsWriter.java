package dev.tenon.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.tenon.processor.model.Form;
import dev.tenon.spi.codec.Decoder;
import dev.tenon.spi.handler.Handlers;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes the class that gives the decoders of one package's forms. */
final class FormsWriter {
    private FormsWriter() {}

    static TypeSpec.Builder write(List<Form> forms, ClassName name, boolean exported, CodecNames codecs) {
        Modifier[] visibility = exported ? new Modifier[] {Modifier.PUBLIC} : new Modifier[0];
        CodeBlock.Builder body =
                CodeBlock.builder().add("return switch (className) {\n").indent();
        forms.forEach(form -> body.addStatement("case $S -> $L", form.className(), codecs.instanceOf(form.type())));
        body.addStatement("default -> throw unknown(className)").unindent().add("};\n");
        return TypeSpec.classBuilder(name)
                .addJavadoc("Reads the user's answers to forms.\n")
                .addModifiers(visibility)
                .addModifiers(Modifier.FINAL)
                .superclass(Handlers.class)
                .addMethod(
                        MethodSpec.constructorBuilder().addModifiers(visibility).build())
                .addMethod(MethodSpec.methodBuilder("formDecoder")
                        .addAnnotation(Override.class)
                        .addModifiers(Modifier.PUBLIC)
                        .returns(ParameterizedTypeName.get(
                                ClassName.get(Decoder.class), WildcardTypeName.subtypeOf(Object.class)))
                        .addParameter(String.class, "className")
                        .addCode(body.build())
                        .build());
    }
}
