package dev.tenon.processor.errors;

import static dev.tenon.processor.testing.Findings.compileMembers;

import org.junit.jupiter.api.Test;

/** Types that cannot travel, and Jackson annotations that are not honoured. */
class TypeErrorsTest {
    @Test
    void nestedTypeIsReportedOnItsComponentWithItsPath() {
        compileMembers("""
                record Item(Date created) {}
                record Order(List<Item> items) {}
                /** Does it. */ @McpTool void place(Order order) {}
                """)
                .has(
                        "created",
                        "[UnsupportedType] place.order.items[].created: Date cannot travel as JSON. Use Instant or LocalDate.")
                .andNothingElse();
    }

    @Test
    void typeUsedBothWaysIsReportedOnce() {
        compileMembers("""
                record Item(Object payload) {}
                /** Does it. */ @McpTool Item echo(Item item) { return item; }
                """)
                .has(
                        "payload",
                        "[UnsupportedType] echo.item.payload: Object cannot travel as JSON. Use a record, or JsonNode or Map<String, Object> for free-form data.")
                .andNothingElse();
    }

    @Test
    void resultType() {
        compileMembers("""
                /** Does it. */ @McpTool java.util.concurrent.Future<String> later() { return null; }
                """)
                .has(
                        "later(",
                        "[UnsupportedType] later.result: Future<String> cannot travel as JSON. Return a CompletionStage.")
                .andNothingElse();
    }

    @Test
    void typesThatGeneratedCodeCouldNotDeclare() {
        compileMembers("""
                public static class Base<T> { public List<String> tags; public class Inner { public int n; } }
                public static class Raw extends Base {}
                interface Coded { @JsonValue default String code() { return ""; } }
                enum Mode implements Coded { A }
                /** Does it. */ @McpTool Base<String>.Inner put(Raw raw, Base<? extends Mode> some, Mode mode) { return null; }
                """)
                .has("class Raw", "[UnsupportedType] put.raw: Raw extends the raw type Base. Give its type arguments.")
                .has(
                        "some",
                        "[UnsupportedType] put.some: Base<? extends Mode> has a wildcard argument. Name the type exactly.")
                .has(
                        "@JsonValue",
                        "[UnsupportedAnnotation] put.mode: this @JsonValue would change the JSON, and Tenon does not honour it. Name enum constants with @JsonProperty, or use the value's own type.")
                .has(
                        "put(",
                        "[UnsupportedType] put.result: Inner is an inner class of a generic class. Make it static.")
                .andNothingElse();
    }

    @Test
    void rawType() {
        compileMembers("""
                /** Does it. */ @McpTool void put(List items) {}
                """)
                .has("items", "[UnsupportedType] put.items: List is a raw type. Give its type arguments.")
                .andNothingElse();
    }

    @Test
    void unboundedWildcard() {
        compileMembers("""
                /** Does it. */ @McpTool void put(List<?> items) {}
                """)
                .has(
                        "items",
                        "[UnsupportedType] put.items[]: the type ? could be anything, so it has no schema. Name a concrete type.")
                .andNothingElse();
    }

    @Test
    void concreteCollectionAsInput() {
        compileMembers("""
                /** Does it. */ @McpTool void put(ArrayList<String> items) {}
                """)
                .has(
                        "items",
                        "[UnsupportedType] put.items: ArrayList<String> cannot travel as JSON. Declare it as List or Set.")
                .andNothingElse();
    }

    @Test
    void numericMapKey() {
        compileMembers("""
                /** Does it. */ @McpTool void put(Map<Integer, String> names) {}
                """)
                .has(
                        "names",
                        "[UnsupportedType] put.names: the keys of Map<Integer, String> are not text. Use String or enum keys, or a list of records.")
                .andNothingElse();
    }

    @Test
    void optionalOfOptional() {
        compileMembers("""
                /** Does it. */ @McpTool void put(Optional<OptionalInt> n) {}
                """)
                .has(
                        "n)",
                        "[UnsupportedType] put.n: Optional<OptionalInt> has two kinds of absence, and JSON has one. Use a single Optional.")
                .andNothingElse();
    }

    @Test
    void nullablePrimitive() {
        compileMembers("""
                /** Does it. */ @McpTool void put(@Nullable int n) {}
                """)
                .has("n)", "[UnsupportedType] put.n: a primitive int cannot be @Nullable. Use Integer.")
                .andNothingElse();
    }

    @Test
    void contentInsideARecord() {
        compileMembers("""
                record Chart(Content.Image image) {}
                /** Does it. */ @McpTool Chart draw() { return null; }
                """)
                .has(
                        "image)",
                        "[UnsupportedType] draw.result.image: Image cannot travel as JSON. Only a tool's whole result, or a list that is, can be Content.")
                .andNothingElse();
    }

    @Test
    void openInterface() {
        compileMembers("""
                interface Shape {}
                /** Does it. */ @McpTool void draw(Shape shape) {}
                """)
                .has(
                        "shape)",
                        "[UnsupportedType] draw.shape: Shape is abstract and its subtypes are unknown. Make it sealed, list them in @JsonSubTypes, or use a record.")
                .andNothingElse();
    }

    @Test
    void beanWithoutSetters() {
        compileMembers("""
                public static class Box { private int width; public int getWidth() { return width; } }
                /** Does it. */ @McpTool void pack(Box box) {}
                """)
                .has(
                        "box)",
                        "[UnsupportedType] pack.box: Box has no public setters, constructor parameters or public fields. Add them, or use a record.")
                .andNothingElse();
    }

    @Test
    void beanWithSeveralConstructors() {
        compileMembers("""
                public static class Box { Box(int a) {} Box(String b) {} }
                /** Does it. */ @McpTool void pack(Box box) {}
                """)
                .has(
                        "box)",
                        "[UnsupportedType] pack.box: Box has several constructors. Mark one, or a static factory, with @JsonCreator, or add setters and a constructor without parameters.")
                .andNothingElse();
    }

    @Test
    void delegatingCreator() {
        compileMembers("""
                public static class Id { @JsonCreator public Id(String text) {} }
                /** Does it. */ @McpTool void find(Id id) {}
                """)
                .has(
                        "Id(String",
                        "[UnsupportedType] find.id: Jackson would pass the whole value to this @JsonCreator, which Tenon does not. Name its parameter with @JsonProperty.")
                .andNothingElse();
    }

    @Test
    void privateRecord() {
        compileMembers("""
                private record Box(int width) {}
                /** Does it. */ @McpTool void pack(Box box) {}
                """)
                .has(
                        "box)",
                        "[Inaccessible] pack.box: Box is not visible to the generated code in the unnamed package. Make it, and any class around it, package-private or public.")
                .andNothingElse();
    }

    @Test
    void markedPrivateField() {
        compileMembers("""
                public static class Box { public int width; @JsonProperty private int depth; }
                /** Does it. */ @McpTool Box box() { return null; }
                """)
                .has(
                        "depth",
                        "[Inaccessible] box.result: depth has a @JsonProperty but generated code cannot reach it. Add a public getter.")
                .andNothingElse();
    }

    @Test
    void endlessGenericRecord() {
        compileMembers("""
                record Nest<T>(Optional<Nest<List<T>>> inner) {}
                /** Does it. */ @McpTool void put(Nest<String> nest) {}
                """)
                .has(
                        "inner",
                        "[UnsupportedType] put.nest.inner.inner.inner: Nest holds itself with ever larger type arguments, so its schema has no end. Keep the arguments the same.")
                .andNothingElse();
    }

    @Test
    void componentsThatCollideInSnakeCase() {
        compileMembers("""
                record User(String userId, String userID) {}
                /** Does it. */ @McpTool User me() { return null; }
                """)
                .has("userID", "[DuplicateName] userId and userID are both named user_id on the wire. Rename one.")
                .andNothingElse();
    }

    @Test
    void constantsWithOneName() {
        compileMembers("""
                enum Mode { @JsonProperty("LIVE") DRY, LIVE }
                /** Does it. */ @McpTool void run(Mode mode) {}
                """)
                .has("LIVE }", "[DuplicateName] run.mode: DRY and LIVE are both named LIVE. Rename one.")
                .andNothingElse();
    }

    @Test
    void componentNamedLikeTheDiscriminator() {
        compileMembers("""
                sealed interface Pet {}
                record Dog(String type) implements Pet {}
                /** Does it. */ @McpTool void adopt(Pet pet) {}
                """)
                .has(
                        "type)",
                        "[DuplicateName] type has the name of the discriminator that tells the subtypes apart. Rename it, or name the discriminator with @JsonTypeInfo(use = Id.NAME, property = ...).")
                .andNothingElse();
    }

    @Test
    void jacksonsDefaultDiscriminator() {
        compileMembers("""
                @JsonTypeInfo(use = JsonTypeInfo.Id.NAME) sealed interface Pet {}
                record Dog() implements Pet {}
                /** Does it. */ @McpTool void adopt(Pet pet) {}
                """)
                .has(
                        "@JsonTypeInfo",
                        "[BadName] adopt.pet: hosts reject the discriminator's name @type. Set property = \"type\".")
                .andNothingElse();
    }

    @Test
    void classNamesAsTypeIds() {
        compileMembers("""
                @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS) sealed interface Pet {}
                record Dog() implements Pet {}
                /** Does it. */ @McpTool Pet pet() { return null; }
                """)
                .has(
                        "@JsonTypeInfo",
                        "[UnsupportedAnnotation] pet.result: this @JsonTypeInfo would change the JSON, and Tenon does not honour it. Write @JsonTypeInfo(use = Id.NAME, property = \"type\").")
                .andNothingElse();
    }

    @Test
    void jsonUnwrapped() {
        compileMembers("""
                record Name(String first) {}
                record User(@JsonUnwrapped Name name) {}
                /** Does it. */ @McpTool User me() { return null; }
                """)
                .has(
                        "@JsonUnwrapped",
                        "[UnsupportedAnnotation] me.result: this @JsonUnwrapped would change the JSON, and Tenon does not honour it. Remove it, or give the method a record of its own.")
                .andNothingElse();
    }

    @Test
    void jsonValueOnAnEnum() {
        compileMembers("""
                enum Mode { DRY; @JsonValue String wire() { return ""; } }
                /** Does it. */ @McpTool void run(Mode mode) {}
                """)
                .has(
                        "@JsonValue",
                        "[UnsupportedAnnotation] run.mode: this @JsonValue would change the JSON, and Tenon does not honour it. Name enum constants with @JsonProperty, or use the value's own type.")
                .andNothingElse();
    }

    @Test
    void writeOnlyPasswordWouldLeak() {
        compileMembers("""
                record User(@JsonProperty(access = JsonProperty.Access.WRITE_ONLY) String password) {}
                /** Does it. */ @McpTool User me() { return null; }
                """)
                .has(
                        "@JsonProperty",
                        "[UnsupportedAnnotation] me.result: this @JsonProperty would change the JSON, and Tenon does not honour it. Keep only the name; a default goes in @McpParam.")
                .andNothingElse();
    }

    @Test
    void datePattern() {
        compileMembers("""
                /** Does it. */ @McpTool void on(@JsonFormat(pattern = "dd.MM.yyyy") LocalDate day) {}
                """)
                .has(
                        "@JsonFormat",
                        "[UnsupportedAnnotation] on.day: this @JsonFormat would change the JSON, and Tenon does not honour it. Only shape = STRING is; dates and times are always ISO 8601.")
                .andNothingElse();
    }

    @Test
    void customSerializer() {
        compileMembers("""
                @tools.jackson.databind.annotation.JsonSerialize(as = Object.class) record Money(int cents) {}
                /** Does it. */ @McpTool Money price() { return null; }
                """)
                .has(
                        "@tools",
                        "[UnsupportedAnnotation] price.result: this @JsonSerialize would change the JSON, and Tenon does not honour it. Remove it, or give the method a record of its own.")
                .andNothingElse();
    }
}
