package dev.tenon.processor.property;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds random nested types, and collects the declarations that they need. */
final class RandomTypes {
    private final Random random;
    private final RandomScalars scalars;
    private final StringBuilder declarations = new StringBuilder("""
            record Box<T>(T value) {}
            record Tree<T>(T value, List<Tree<T>> children) {}
            enum Mode { @JsonProperty("dry-run") DRY_RUN, LIVE }
            static <K, V> Map<K, V> mapOf(K key, V value) { return Collections.singletonMap(key, value); }
            """);
    private int count;

    RandomTypes(Random random) {
        this.random = random;
        this.scalars = new RandomScalars(random);
    }

    String declarations() {
        return declarations.toString();
    }

    /** A type for a parameter or a component, which may be absent. */
    RandomType member(int depth) {
        return switch (random.nextInt(8)) {
            case 0 -> nullable(nonArray(depth));
            case 1 -> optional(argument(depth));
            case 2 ->
                new RandomType(
                        "",
                        "OptionalInt",
                        () -> random.nextBoolean()
                                ? new Sample("OptionalInt.empty()", null)
                                : new Sample("OptionalInt.of(7)", 7),
                        true);
            default -> present(depth);
        };
    }

    private RandomType present(int depth) {
        return switch (depth == 0 ? -1 : random.nextInt(11)) {
            case 0 -> list(scalars.pick(List.of("List", "Collection")), item(depth - 1));
            case 1 -> set(argument(depth - 1));
            case 2 -> array(present(depth - 1));
            case 3 -> map(item(depth - 1));
            case 4, 5 -> record(depth - 1, "");
            case 6 -> sealed(depth - 1);
            case 7 -> box(item(depth - 1));
            case 8 -> tree(argument(depth - 1));
            case 9 -> bean(depth - 1);
            default -> scalars.next();
        };
    }

    private RandomType argument(int depth) {
        return Stream.generate(() -> present(depth))
                .filter(type -> !type.isPrimitive())
                .findFirst()
                .orElseThrow();
    }

    /** An annotation before an array would mark its items. */
    private RandomType nonArray(int depth) {
        return Stream.generate(() -> argument(depth))
                .filter(type -> !type.name().endsWith("]"))
                .findFirst()
                .orElseThrow();
    }

    private RandomType item(int depth) {
        return switch (random.nextInt(6)) {
            case 0 -> nullable(nonArray(depth));
            case 1 -> optional(argument(depth));
            default -> argument(depth);
        };
    }

    private RandomType nullable(RandomType type) {
        return new RandomType(
                "@Nullable " + type.annotations(),
                type.name(),
                () -> random.nextBoolean()
                        ? new Sample("(" + bare(type) + ") null", null)
                        : type.values().get(),
                true);
    }

    private RandomType optional(RandomType type) {
        return new RandomType(
                "",
                "Optional<" + type.declared() + ">",
                () -> {
                    Sample value = type.values().get();
                    return random.nextBoolean()
                            ? new Sample("Optional.<" + bare(type) + ">empty()", null)
                            : new Sample("Optional.<" + bare(type) + ">of(" + value.java() + ")", value.json());
                },
                true);
    }

    private RandomType list(String kind, RandomType item) {
        String wildcard = item.annotations().isEmpty() && random.nextInt(4) == 0 ? "? extends " : "";
        RandomType list = new RandomType(kind + "<" + wildcard + item.declared() + ">", () -> {
            List<Sample> items =
                    Stream.generate(item.values()).limit(random.nextInt(3)).toList();
            String adds =
                    items.stream().map(each -> ".add(" + each.java() + ")").collect(joining());
            return new Sample(
                    "java.util.stream.Stream.<" + bare(item) + ">builder()" + adds + ".build().toList()", jsons(items));
        });
        return random.nextBoolean() ? list.annotated("@Size(max = 2)") : list;
    }

    private RandomType set(RandomType item) {
        return new RandomType("Set<" + item.declared() + ">", () -> {
            Sample only = item.values().get();
            return new Sample("Collections.<" + bare(item) + ">singleton(" + only.java() + ")", List.of(only.json()));
        });
    }

    private RandomType array(RandomType item) {
        // Constraints before an array are the array's, generic arrays cannot be created, and byte[] is base64.
        if (!item.annotations().isEmpty()
                || item.name().contains("<")
                || item.name().equals("byte")) {
            return item;
        }
        return new RandomType(item.name() + "[]", () -> {
            List<Sample> items =
                    Stream.generate(item.values()).limit(random.nextInt(3)).toList();
            return new Sample("new " + item.name() + "[] {" + javas(items) + "}", jsons(items));
        });
    }

    private RandomType map(RandomType value) {
        RandomType key = random.nextBoolean()
                ? scalars.text()
                : new RandomType("Mode", () -> new Sample("Mode.DRY_RUN", "dry-run"));
        return new RandomType("Map<" + key.name() + ", " + value.declared() + ">", () -> {
                    Sample name = key.values().get();
                    Sample member = value.values().get();
                    return new Sample(
                            "App.<" + key.name() + ", " + bare(value) + ">mapOf(" + name.java() + ", " + member.java()
                                    + ")",
                            Collections.singletonMap(name.json(), member.json()));
                })
                .annotated(random.nextBoolean() ? "@NotEmpty" : "");
    }

    private RandomType box(RandomType item) {
        return new RandomType("Box<" + item.declared() + ">", () -> {
            Sample value = item.values().get();
            return new Sample(
                    "new Box<" + bare(item) + ">(" + value.java() + ")",
                    value.json() == null ? Map.of() : Map.of("value", value.json()));
        });
    }

    private RandomType tree(RandomType item) {
        return new RandomType("Tree<" + item.declared() + ">", () -> {
            Sample root = item.values().get();
            Sample leaf = item.values().get();
            return new Sample(
                    "new Tree<%s>(%s, List.of(new Tree<%1$s>(%s, List.of())))"
                            .formatted(bare(item), root.java(), leaf.java()),
                    new TreeMap<>(Map.of(
                            "value",
                            root.json(),
                            "children",
                            List.of(new TreeMap<>(Map.of("value", leaf.json(), "children", List.of()))))));
        });
    }

    private RandomType record(int depth, String supertype) {
        String name = "R" + count++;
        List<RandomType> members =
                Stream.generate(() -> member(depth)).limit(random.nextInt(4)).toList();
        String components = IntStream.range(0, members.size())
                .mapToObj(i -> members.get(i).declared() + " partNo" + i)
                .collect(joining(", "));
        declarations.append("record %s(%s) %s {}\n".formatted(name, components, supertype));
        return new RandomType(name, () -> {
            List<Sample> values =
                    members.stream().map(member -> member.values().get()).toList();
            Map<String, Object> json = new TreeMap<>();
            if (!supertype.isEmpty()) {
                json.put("type", name.toLowerCase(Locale.ROOT));
            }
            IntStream.range(0, values.size())
                    .filter(i -> values.get(i).json() != null)
                    .forEach(i -> json.put("part_no" + i, values.get(i).json()));
            return new Sample("new " + name + "(" + javas(values) + ")", json);
        });
    }

    private RandomType sealed(int depth) {
        String name = "S" + count++;
        declarations.append("sealed interface ").append(name).append(" {}\n");
        List<RandomType> variants = Stream.generate(() -> record(depth, "implements " + name))
                .limit(1 + random.nextInt(3))
                .toList();
        return new RandomType(name, () -> scalars.pick(variants).values().get());
    }

    private RandomType bean(int depth) {
        String name = "B" + count++;
        RandomType member = member(depth);
        declarations.append("""
                public static class %s {
                    private %s part;
                    public %3$s getPart() { return part; }
                    public %1$s setPart(%3$s part) { this.part = part; return this; }
                }
                """.formatted(name, member.declared(), bare(member)));
        return new RandomType(name, () -> {
            Sample value = member.values().get();
            return new Sample(
                    "new " + name + "().setPart(" + value.java() + ")",
                    value.json() == null ? Map.of() : Map.of("part", value.json()));
        });
    }

    private static String bare(RandomType type) {
        return type.name().replaceAll("@\\w+(\\((\"[^\"]*\"|[^\")])*\\))? *", "");
    }

    private static String javas(List<Sample> samples) {
        return samples.stream().map(Sample::java).collect(joining(", "));
    }

    private static List<Object> jsons(List<Sample> samples) {
        return samples.stream().map(Sample::json).toList();
    }
}
