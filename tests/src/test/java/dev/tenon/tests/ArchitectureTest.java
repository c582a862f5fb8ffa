package dev.tenon.tests;

import static com.google.common.truth.Truth.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import dev.tenon.spi.settings.Environment;
import java.util.List;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;

/** Holds the layers that docs/architecture.md describes. */
class ArchitectureTest {
    private static final JavaClasses TENON = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/dev/tenon/tests/") && !location.contains("/shaded/"))
            .importPackages("dev.tenon");

    /** The packages of tenon-runtime, top first. Each may depend only on those after it. */
    private static final List<String> CORE = List.of(
            "spi",
            "internal.server",
            "spi.launch",
            "internal.stdio",
            "spi.server",
            "internal.connection",
            "internal.revision",
            "spi.transport",
            "internal.dispatch",
            "internal.feature",
            "internal.sdk",
            "internal.call",
            "internal.execution",
            "internal.question",
            "internal.notification",
            "internal.wire",
            "internal.source",
            "spi.protocol",
            "spi.limits",
            "spi.handler",
            "internal.jackson",
            "spi.codec",
            "internal.reflect",
            "spi.log",
            "spi.settings",
            "spi.text",
            "",
            "spi.json",
            "spi.uri",
            "internal.text",
            "internal.version");

    private static final List<String> OTHER_MODULES =
            List.of("cli", "dev", "http", "jetty", "logging", "opentelemetry", "processor", "tasks", "testing");

    private static String layerOf(JavaClass type) {
        return type.getPackageName().replaceFirst("^dev\\.tenon\\.?", "");
    }

    private static String moduleOf(JavaClass type) {
        String top = layerOf(type).split("\\.", -1)[0];
        return OTHER_MODULES.contains(top) ? top : "core";
    }

    private static List<String> dependenciesWhere(BiPredicate<JavaClass, JavaClass> wrong) {
        return TENON.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(dependency ->
                        dependency.getTargetClass().getPackageName().startsWith("dev.tenon")
                                && wrong.test(dependency.getOriginClass(), dependency.getTargetClass()))
                .map(Dependency::getDescription)
                .toList();
    }

    @Test
    void everyPackageOfTheCoreHasALayer() {
        assertThat(TENON.stream()
                        .filter(type -> moduleOf(type).equals("core"))
                        .map(ArchitectureTest::layerOf)
                        .distinct()
                        .toList())
                .containsExactlyElementsIn(CORE);
    }

    @Test
    void theCoreDependsOnlyDownwards() {
        assertThat(dependenciesWhere((from, to) ->
                        moduleOf(from).equals("core") && CORE.indexOf(layerOf(to)) < CORE.indexOf(layerOf(from))))
                .isEmpty();
    }

    @Test
    void noModuleUsesAnothersInternals() {
        assertThat(dependenciesWhere((from, to) ->
                        !moduleOf(from).equals(moduleOf(to)) && layerOf(to).contains("internal")))
                .isEmpty();
    }

    @Test
    void noPackagesFormACycle() {
        SlicesRuleDefinition.slices()
                .matching("dev.(**)")
                .should()
                .beFreeOfCycles()
                .check(TENON);
    }

    @Test
    void oneAdapterKnowsTheSdk() {
        ArchRuleDefinition.noClasses()
                .that()
                .resideOutsideOfPackage("dev.tenon.internal.sdk")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.modelcontextprotocol..")
                .check(TENON);
    }

    @Test
    void oneModuleKnowsJetty() {
        ArchRuleDefinition.noClasses()
                .that()
                .resideOutsideOfPackage("dev.tenon.jetty")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.eclipse.jetty..")
                .check(TENON);
    }

    @Test
    void oneClassReadsTheEnvironment() {
        assertThat(callersOf("getenv")).containsExactly(Environment.class.getName());
    }

    @Test
    void onlyTheLauncherChangesTheProcess() {
        assertThat(callersOf("setOut|setErr|setIn|setProperty|getProperties|exit|addShutdownHook").stream()
                        // Live reload and the install command are programs of their own.
                        .filter(name -> !name.matches(
                                "dev\\.tenon\\.(spi\\.launch|dev|cli\\.internal\\.(install|launch))\\..*"))
                        .toList())
                .isEmpty();
    }

    @Test
    void oneNameMeansOneType() {
        assertThat(TENON.stream()
                        .filter(type ->
                                type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                        .map(JavaClass::getSimpleName)
                        .toList())
                .containsNoDuplicates();
    }

    private static List<String> callersOf(String methods) {
        return TENON.stream()
                .filter(type -> type.getMethodCallsFromSelf().stream()
                        .anyMatch(call -> call.getTargetOwner().getName().matches("java\\.lang\\.(System|Runtime)")
                                && call.getName().matches(methods)))
                .map(JavaClass::getName)
                .toList();
    }
}
