package dev.tenon.cli.internal.install;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.Server;
import dev.tenon.ToolResult;
import dev.tenon.spi.ServerBuilder;
import dev.tenon.spi.codec.Check;
import dev.tenon.spi.codec.Codecs;
import dev.tenon.spi.codec.Decoders;
import dev.tenon.spi.codec.Encoders;
import dev.tenon.spi.codec.FieldWriter;
import dev.tenon.spi.codec.ObjectEncoder;
import dev.tenon.spi.handler.Call;
import dev.tenon.spi.handler.Handlers;
import dev.tenon.spi.handler.Instance;
import dev.tenon.spi.handler.ToolResults;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * A stand-in server that loads what any first call needs, for the JVM to archive. None of the user's classes is loaded,
 * so none runs at {@code install}, and no archive can hold an old version of one.
 */
final class ArchiveTraining extends ServerBuilder<ArchiveTraining> {
    static final String MESSAGES = """
            {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25",\
            "capabilities":{"roots":{},"sampling":{},"elicitation":{}}}}
            {"jsonrpc":"2.0","method":"notifications/initialized"}
            {"jsonrpc":"2.0","id":2,"method":"tools/list"}
            {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"echo","arguments":{"numbers":[1.5]}}}
            {"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"echo","arguments":{"numbers":[1.5]},\
            "_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{},\
            "io.modelcontextprotocol/clientInfo":{"name":"training","version":"1"}}}}
            """;

    private static final String INDEX = """
            {"name":"training","version":"1","tools":[{"definition":{"name":"echo","inputSchema":0},"handlers":0}]}""";
    private static final String SCHEMAS = "{}";

    private ArchiveTraining() {
        super("training");
    }

    public static void main(String[] args) {
        new ArchiveTraining().build().run();
    }

    @Override
    public Server build() {
        return assemble(INDEX, SCHEMAS, List.of(new Echo(Instance.lazy(Object::new))));
    }

    private static final class Echo extends Handlers {
        Echo(Instance<?> instance) {
            super(instance);
        }

        @Override
        public CompletionStage<ToolResult> callTool(String name, Call call) {
            List<Double> numbers =
                    call.arguments().read("numbers", Decoders.list(Codecs.DOUBLE.with(Check.atLeast("1"))));
            call.arguments().finish();
            return completedFuture(ToolResults.object(new Echoed(numbers), new EchoedEncoder(), call));
        }
    }

    private record Echoed(@Nullable List<Double> numbers) {}

    private static final class EchoedEncoder extends ObjectEncoder<Echoed> {
        EchoedEncoder() {
            super(Echoed.class);
        }

        @Override
        protected void writeFields(Echoed echoed, FieldWriter fields) {
            fields.write("numbers", echoed.numbers(), Encoders.nullable(Encoders.items(Codecs.DOUBLE)));
        }
    }
}
