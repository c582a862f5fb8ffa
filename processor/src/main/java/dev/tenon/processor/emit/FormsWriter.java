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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes the class that gives the decoders of one package's forms. */
final class FormsWriter {
    private FormsWriter() {}

    static TypeSpec.Builder write(List<Form> forms, ClassName name, Modifier[] visibility, CodecNames codecs) {
        Map<String, CodeBlock> decoders = new LinkedHashMap<>();
        forms.forEach(form -> decoders.put(form.className(), codecs.instanceOf(form.type())));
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
                        .addCode(Dispatch.on("className", decoders))
                        .build());
    }
}
