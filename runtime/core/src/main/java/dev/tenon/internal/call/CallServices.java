package dev.tenon.internal.call;

import dev.tenon.Changes;
import dev.tenon.PageLinks;
import dev.tenon.internal.execution.CallExecutor;
import dev.tenon.internal.source.ServedForm;
import dev.tenon.spi.codec.CodecContext;
import dev.tenon.spi.protocol.ServerInfo;
import dev.tenon.spi.protocol.TaskFeature;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the calls of one server share. */
public record CallServices(
        Map<String, ServedForm> forms,
        Supplier<CodecContext> codecs,
        Supplier<PageLinks> pageLinks,
        Changes changes,
        CallExecutor executor,
        ServerInfo server,
        @Nullable TaskFeature tasks) {}
