package dev.tenon.processor.emit;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeSpec;
import dev.tenon.processor.model.Form;
import dev.tenon.processor.model.ServedClass;
import dev.tenon.processor.model.ServerModel;
import dev.tenon.processor.model.TypeTable;
import dev.tenon.processor.schema.ServerDocuments;
import dev.tenon.processor.source.Compilation;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;

/** Writes a server's source files: the entry point, the catalog, handlers for each class, and codecs for each package. */
public final class SourceWriter {
    private static final ClassName GENERATED = ClassName.get("javax.annotation.processing", "Generated");

    /** The {@code java.lang} names that generated code may use, and a class of the user's may hide. */
    private static final List<String> LANG_NAMES = List.of(
            "AssertionError",
            "Boolean",
            "Byte",
            "Character",
            "Double",
            "Exception",
            "Float",
            "Integer",
            "Long",
            "Object",
            "Override",
            "Short",
            "String",
            "SuppressWarnings",
            "Throwable");

    private final Compilation compilation;

    public SourceWriter(Compilation compilation) {
        this.compilation = compilation;
    }

    public void write(ServerModel server, ServerDocuments documents, TypeElement root) throws IOException {
        Map<ClassName, ClassName> handlers = new HashMap<>();
        List<ClassName> formHandlers = new ArrayList<>();
        Set<String> allWarnings = new TreeSet<>();
        for (TypeTable table : server.typeTables()) {
            allWarnings.addAll(table.warnings());
            CodecNames codecs = new CodecNames(
                    ClassName.get(table.packageName(), server.generated().simpleName() + "Codecs"), table);
            if (!codecs.isEmpty()) {
                write(table.packageName(), new CodecsWriter(table, codecs).write(), table.warnings(), root);
            }
            // The entry point reaches the handlers of other packages.
            Modifier[] visibility = table.packageName().equals(server.root().packageName())
                    ? new Modifier[0]
                    : new Modifier[] {Modifier.PUBLIC};
            List<Form> forms = server.formsByPackage().get(table.packageName());
            if (forms != null) {
                ClassName name =
                        ClassName.get(table.packageName(), server.generated().simpleName() + "Forms");
                formHandlers.add(name);
                write(table.packageName(), FormsWriter.write(forms, name, visibility, codecs), table.warnings(), root);
            }
            NameAllocator names = new NameAllocator();
            for (ServedClass served : server.classes()) {
                if (served.types().packageName().equals(table.packageName())) {
                    String infix = served.javaType().equals(server.root())
                            ? ""
                            : String.join("", served.javaType().simpleNames());
                    ClassName name = ClassName.get(
                            table.packageName(),
                            names.newName(server.generated().simpleName() + infix + "Handlers"));
                    handlers.put(served.javaType(), name);

                    write(
                            table.packageName(),
                            new HandlersWriter(served, name, visibility, codecs).write(),
                            table.warnings(),
                            root);
                }
            }
        }
        if (!server.files().embedded().isEmpty()) {
            write(server.root().packageName(), FilesWriter.write(server), Set.of(), root);
        }
        write(server.root().packageName(), CatalogWriter.write(server, documents), Set.of(), root);
        write(
                server.root().packageName(),
                new EntryWriter(server, handlers, formHandlers, compilation).write(),
                allWarnings,
                root);
    }

    private void write(String packageName, TypeSpec.Builder type, Set<String> warnings, TypeElement root)
            throws IOException {
        if (canSee(root, GENERATED)) {
            type.addAnnotation(AnnotationSpec.builder(GENERATED)
                    .addMember("value", "$S", "dev.tenon.processor.McpProcessor")
                    .build());
        }
        if (!warnings.isEmpty()) {
            AnnotationSpec.Builder suppress = AnnotationSpec.builder(SuppressWarnings.class);
            warnings.forEach(warning -> suppress.addMember("value", "$S", warning));
            type.addAnnotation(suppress.build());
        }
        String prefix = packageName.isEmpty() ? "" : packageName + ".";
        type.alwaysQualify(LANG_NAMES.stream()
                .filter(name -> compilation.elements().getTypeElement(prefix + name) != null)
                .toArray(String[]::new));
        JavaFile file = JavaFile.builder(packageName, type.build())
                .indent("    ")
                .skipJavaLangImports(true)
                .build();
        try (Writer out = compilation
                .filer()
                .createSourceFile(prefix + file.typeSpec().name(), root)
                .openWriter()) {
            out.write(ascii(file.toString()));
        }
    }

    /** A named module need not read the one that holds {@code @Generated}. */
    private boolean canSee(TypeElement root, ClassName type) {
        ModuleElement module = compilation.elements().getModuleOf(root);
        return module == null
                || module.isUnnamed()
                || compilation.elements().getTypeElement(module, type.canonicalName()) != null;
    }

    /** The compiler's encoding is not ours to choose, and ASCII reads the same in all. */
    private static String ascii(String source) {
        StringBuilder escaped = new StringBuilder(source.length());
        char[] chars = source.toCharArray();
        int copied = 0;
        for (int i = 0; i < chars.length; i++) {
            if (chars[i] >= 128) {
                escaped.append(chars, copied, i - copied)
                        .append("\\u")
                        .append(HexFormat.of().toHexDigits(chars[i]));
                copied = i + 1;
            }
        }
        return escaped.append(chars, copied, chars.length - copied).toString();
    }
}
