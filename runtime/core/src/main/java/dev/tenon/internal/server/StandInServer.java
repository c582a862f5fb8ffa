package dev.tenon.internal.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.tenon.Naming;
import dev.tenon.ToolResult;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One tool with the commonest kinds of argument and result, written as the processor would write it. */
final class StandInTools extends Handlers {
    /** The members of the parameters of a call. */
    static final String CALL = """
            "name":"find","arguments":{"query":{"text":"a","limit":4,"tags":["b","c"],"naming":"as_written"}}""";

    private static final String INDEX = """
            {"name":"stand-in","version":"1","tools":[{"definition":{"name":"find","inputSchema":0},"handlers":0}]}""";

    private static final EnumCodec<Naming> CHOICE = new EnumCodec<>(Map.of("as_written", Naming.AS_WRITTEN));

    private record Item(int id, @Nullable String name, double score, boolean open) {}

    static Catalog catalog() {
        return new CatalogReader("{}", List.of(new StandInTools()), List.of(), false).read(INDEX);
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
