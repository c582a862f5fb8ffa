package dev.tenon.processor.libraries;

import static com.google.common.truth.Truth.assertThat;

import com.databricks.sdk.WorkspaceClient;
import com.databricks.sdk.core.utils.SerDeUtils;
import com.google.protobuf.util.Timestamps;
import dev.tenon.processor.testing.Project;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the Databricks SDK's {@code get} and {@code list} methods return. No client is built, since it would look for credentials. */
@Tag("slow")
class DatabricksModelsTest {
    private static Models models;

    static List<String> classNames() {
        return Arrays.stream(WorkspaceClient.class.getMethods())
                .map(Method::getReturnType)
                .filter(DatabricksModelsTest::isInSdk)
                .flatMap(service -> Arrays.stream(service.getMethods()))
                .filter(method -> List.of("get", "list").contains(method.getName()))
                .map(Method::getGenericReturnType)
                .map(type -> type instanceof ParameterizedType pages ? pages.getActualTypeArguments()[0] : type)
                .filter(DatabricksModelsTest::isInSdk)
                .map(Type::getTypeName)
                .distinct()
                .sorted()
                .toList();
    }

    private static boolean isInSdk(Type type) {
        return type.getTypeName().startsWith("com.databricks.sdk.");
    }

    @BeforeAll
    static void compile(@TempDir Path folder) {
        models = new Models(
                new Project(folder)
                        .source("App", Models.source(classNames()))
                        .javac()
                        .serve("AppMcp"),
                classNames(),
                SerDeUtils.createMapper()::writeValueAsString);
    }

    @Test
    void allAreFound() {
        assertThat(classNames()).hasSize(87);
    }

    @ParameterizedTest
    @MethodSource("classNames")
    void empty(String className) throws Exception {
        models.checkEmpty(className, List.of());
    }

    @ParameterizedTest
    @MethodSource("classNames")
    void filled(String className) throws Exception {
        models.checkFilled(className, Map.of("Timestamp", Timestamps.fromMillis(1_769_851_800_123L)));
    }
}
