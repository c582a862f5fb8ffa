package dev.tenon.spi.handler;

import dev.tenon.PromptResult;
import dev.tenon.ResourcePage;
import dev.tenon.ResourceResult;
import dev.tenon.ToolResult;
import dev.tenon.spi.codec.Converter;
import dev.tenon.spi.codec.Decoder;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Calls the annotated methods of one class. The catalog says which handlers own a name, so an unknown one is a bug.
 *
 * <p>Each method throws {@link dev.tenon.spi.codec.BadInput} for bad arguments, before the user's code runs, and
 * otherwise whatever that code throws.
 */
public abstract class Handlers implements AutoCloseable {
    private final @Nullable Instance<?> instance;

    /** For a class whose annotated methods are all static. */
    protected Handlers() {
        this.instance = null;
    }

    protected Handlers(Instance<?> instance) {
        this.instance = instance;
    }

    public CompletionStage<ToolResult> callTool(String name, Call call) throws Throwable {
        throw unknown(name);
    }

    public CompletionStage<PromptResult> getPrompt(String name, Call call) throws Throwable {
        throw unknown(name);
    }

    /** Reads the resource declared with this URI or URI template. No contents means "not found". */
    public CompletionStage<ResourceResult> readResource(String declaredUri, Call call) throws Throwable {
        throw unknown(declaredUri);
    }

    /** Lists the resources of this template. A method that pages for itself gets the argument {@code cursor}. */
    public CompletionStage<ResourcePage> listResources(String uriTemplate, Call call) throws Throwable {
        throw unknown(uriTemplate);
    }

    /** Runs a completion method. The arguments hold what has been typed, and those chosen before. */
    public CompletionStage<List<String>> complete(String key, Call call) throws Throwable {
        throw unknown(key);
    }

    /** Returns the decoder of a form's record. */
    public Decoder<?> formDecoder(String className) {
        throw unknown(className);
    }

    /** Returns a file that was compiled into the server, in Base64. The last of a server's handlers has them all. */
    public String embeddedFile(int index) {
        throw unknown("the file " + index);
    }

    /** Returns the codecs of the class's {@code @ToJson} and {@code @FromJson} methods. */
    public List<Converter> converters() {
        return List.of();
    }

    /** Closes the class's object, if Tenon owns it. */
    @Override
    public final void close() {
        try {
            if (instance != null) {
                instance.close();
            }
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    protected static IllegalStateException unknown(String name) {
        return new IllegalStateException(
                "The catalog names " + name + ", but the generated code does not. Rebuild the project.");
    }
}
