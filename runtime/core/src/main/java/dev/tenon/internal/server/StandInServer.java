package dev.tenon.internal.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.Naming;
import dev.tenon.ServerSettings;
import dev.tenon.ToolResult;
import dev.tenon.internal.jackson.Libraries;
import dev.tenon.internal.jackson.Mappers;
import dev.tenon.internal.source.Catalog;
import dev.tenon.internal.source.CatalogReader;
import dev.tenon.spi.codec.Check;
import dev.tenon.spi.codec.Codecs;
import dev.tenon.spi.codec.Decoders;
import dev.tenon.spi.codec.Encoders;
import dev.tenon.spi.codec.EnumCodec;
import dev.tenon.spi.codec.FieldWriter;
import dev.tenon.spi.codec.Fields;
import dev.tenon.spi.codec.ObjectDecoder;
import dev.tenon.spi.codec.ObjectEncoder;
import dev.tenon.spi.handler.Call;
import dev.tenon.spi.handler.Handlers;
import dev.tenon.spi.handler.ToolResults;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * A server that makes the JVM load and compile the code of a call, and runs nothing of the user's. Its one tool has the
 * commonest kinds of argument and result, and is written as the processor would write it.
 */
public final class StandInServer extends Handlers {
    private static final String CALL = """
            "name":"find","arguments":{"query":{"text":"a","limit":4,"tags":["b","c"],"naming":"as_written"}}""";

    private static final String STATELESS_META = """
            ,"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",\
            "io.modelcontextprotocol/clientCapabilities":{},"io.modelcontextprotocol/clientInfo":{"name":"a","version":"1"}}""";

    private static final String INDEX = """
            {"name":"stand-in","version":"1","tools":[{"definition":{"name":"find","inputSchema":0},"handlers":0}]}""";

    private static final EnumCodec<Naming> CHOICE = new EnumCodec<>(Map.of("as_written", Naming.AS_WRITTEN));

    private record Item(int id, @Nullable String name, double score, boolean open) {}

    /** Has the kinds of property that most classes have. */
    record Sample(long id, String name, Instant time, Naming choice, List<Map<String, Object>> items) {}

    private StandInServer() {}

    public static DefaultServer create() {
        Catalog catalog = new CatalogReader("{}", List.of(new StandInServer()), List.of(), false).read(INDEX);
        return new DefaultServer(catalog, new ExtensionRegistry(), Libraries.NONE, ServerSettings.DEFAULTS);
    }

    /** Returns the line that calls the tool, at the revision without a handshake or after a handshake. */
    public static String call(int id, boolean stateless) {
        return "{\"jsonrpc\":\"2.0\",\"id\":" + id + ",\"method\":\"tools/call\",\"params\":{" + CALL
                + (stateless ? STATELESS_META : "") + "}}\n";
    }

    /** Has each version of Jackson that can run write a value and read it back. */
    public static void loadJackson() {
        Mappers.standard()
                .roundTripInEachVersion(
                        new Sample(1, "a", Instant.EPOCH, Naming.SNAKE_CASE, List.of(Map.of("a", 1.5))));
    }

    @Override
    public CompletionStage<ToolResult> callTool(String name, Call call) {
        Item query = call.arguments().read("query", new QueryDecoder());
        call.arguments().finish();
        List<Item> items = new ArrayList<>();
        for (int rank = 1; query != null && rank <= query.id(); rank++) {
            items.add(new Item(rank, query.name(), 1.0 / rank, true));
        }
        call.toolHasRun();
        return completedFuture(ToolResults.wrapped(items, Encoders.items(new ItemEncoder()), call));
    }

    private static final class QueryDecoder extends ObjectDecoder<Item> {
        QueryDecoder() {
            super(Item.class);
        }

        @Override
        public Item readFields(Fields fields) {
            String text = fields.read("text", Codecs.STRING);
            int limit = fields.readInt("limit", Codecs.INT.with(Check.atLeast("1"), Check.atMost("100")));
            fields.read("tags", Decoders.list(Codecs.STRING));
            fields.read("naming", CHOICE);
            fields.finish();
            return new Item(limit, text, 0, true);
        }
    }

    private static final class ItemEncoder extends ObjectEncoder<Item> {
        ItemEncoder() {
            super(Item.class);
        }

        @Override
        protected void writeFields(Item item, FieldWriter fields) {
            fields.write("id", item.id(), Codecs.INT);
            fields.write("name", item.name(), Encoders.nullable(Codecs.STRING));
            fields.write("score", item.score(), Codecs.DOUBLE);
            fields.write("open", item.open(), Codecs.BOOLEAN);
        }
    }
}
