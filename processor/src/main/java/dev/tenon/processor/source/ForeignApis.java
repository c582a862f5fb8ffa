package dev.tenon.processor.source;

import dev.tenon.McpComplete;
import dev.tenon.McpParam;
import dev.tenon.McpPrompt;
import dev.tenon.McpResource;
import dev.tenon.McpTool;
import dev.tenon.PromptResult;
import dev.tenon.ResourceResult;
import dev.tenon.ToolResult;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;

/** The table of what other frameworks' annotations and types mean. All are known by name only. */
public final class ForeignApis {
    /** The advice for a parameter that holds a request's arguments unread. */
    public static final String DECLARE_ARGUMENTS =
            "Declare each argument that the method reads as a parameter of its own.";

    private static final String SDK = "io.modelcontextprotocol.";
    private static final String SPRING_TOOLS = "org.springframework.ai.tool.annotation.";
    private static final String SPRING_2 = "org.springframework.ai.mcp.annotation.";
    private static final String SPRING_1 = "org.springaicommunity.mcp.";
    private static final String SPRING_SECURITY = "org.springframework.security.core.";
    private static final String QUARKUS = "io.quarkiverse.mcp.server.";
    private static final String LANGCHAIN4J = "dev.langchain4j.";
    private static final String MCP_JAVA = "org.mcpjava.server.";

    /** Of two on one declaration, the first that is listed counts. */
    static final List<ForeignAnnotation> ANNOTATIONS = Stream.of(
                    springMcp(SPRING_2),
                    springMcp(SPRING_1 + "annotation."),
                    springTools(),
                    quarkusOrMcpJava(Dialect.QUARKUS, folder -> QUARKUS),
                    quarkusOrMcpJava(Dialect.MCP_JAVA, folder -> MCP_JAVA + folder + "."),
                    langChain4j())
            .flatMap(List::stream)
            .toList();

    /** Other libraries' annotations that a framework reads too. They count only for that framework's methods. */
    static final List<ForeignAnnotation> BORROWED = List.of(
            jsonProperty(Dialect.SPRING_AI),
            jsonProperty(Dialect.LANGCHAIN4J),
            new ForeignAnnotation(Dialect.SPRING_AI, "io.swagger.v3.oas.annotations.media.Schema", McpParam.class)
                    .keeps("description")
                    .renames("requiredMode", "required"));

    /** The annotations and attributes that keep something from a caller, so that a server must not do without them. */
    static final Map<String, String> REFUSED = Map.of(
            SPRING_TOOLS + "Tool.resultConverter",
            "Return what the converter gives, or map the type with a @ToJson method.",
            QUARKUS + "ToolGuardrails",
            "Move the checks to an Interceptor.");

    /** Who may call a method. Quarkus enforces these, and nothing does so outside it. */
    static final Set<String> QUARKUS_GUARDS = Set.of(
            "io.quarkus.security.Authenticated",
            "io.quarkus.security.PermissionsAllowed",
            "io.quarkus.security.PermissionsAllowed.List",
            "jakarta.annotation.security.DenyAll",
            "jakarta.annotation.security.RolesAllowed");

    /** The annotations that add to a method's listing, or choose its server. */
    static final Set<String> NOT_APPLIED = Stream.of(QUARKUS, MCP_JAVA)
            .flatMap(prefix -> Stream.of(
                            "Icons", "MetaField", "MetaField.MetaFields", "McpServer", "McpServer.McpServers")
                    .map(prefix::concat))
            .collect(Collectors.toUnmodifiableSet());

    /** The types and annotations of context parameters, by the methods of {@code McpContext} that replace them. */
    private static final Map<String, List<String>> CONTEXTS = Map.of(
            "progress, log, ask and caller",
            List.of(
                    SPRING_2 + "context.McpRequestContextTypes",
                    SPRING_1 + "context.McpRequestContextTypes",
                    "org.springframework.ai.chat.model.ToolContext",
                    SDK + "server.McpSyncServerExchange",
                    SDK + "server.McpAsyncServerExchange"),
            "caller and header",
            List.of(
                    SDK + "common.McpTransportContext",
                    LANGCHAIN4J + "agent.tool.ToolMemoryId",
                    LANGCHAIN4J + "invocation.InvocationContext",
                    LANGCHAIN4J + "invocation.InvocationParameters",
                    LANGCHAIN4J + "invocation.LangChain4jManaged"),
            "caller",
            List.of(
                    SPRING_SECURITY + "Authentication",
                    SPRING_SECURITY + "annotation.AuthenticationPrincipal",
                    SPRING_SECURITY + "annotation.CurrentSecurityContext"),
            "progress",
            List.of(
                    SPRING_2 + "McpProgressToken",
                    SPRING_1 + "annotation.McpProgressToken",
                    QUARKUS + "Progress",
                    MCP_JAVA + "progress.Progress"),
            "meta",
            List.of(SPRING_2 + "McpMeta", SPRING_1 + "annotation.McpMeta", QUARKUS + "Meta"),
            "log",
            List.of(QUARKUS + "McpLog"),
            "isCancelled and onCancel",
            List.of(QUARKUS + "Cancellation", MCP_JAVA + "Cancellation"),
            "ask",
            List.of(QUARKUS + "Elicitation", QUARKUS + "Sampling", QUARKUS + "Roots"),
            "client, protocolVersion and meta",
            List.of(QUARKUS + "McpConnection", QUARKUS + "RequestId", MCP_JAVA + "McpRequest"));

    /** The types of parameters that hold a request's arguments unread. */
    private static final List<String> RAW_REQUESTS = List.of(
            SDK + "spec.McpSchema.CallToolRequest",
            SDK + "spec.McpSchema.GetPromptRequest",
            SDK + "spec.McpSchema.ReadResourceRequest",
            SDK + "spec.McpSchema.CompleteRequest",
            SDK + "spec.McpSchema.CompleteRequest.CompleteArgument",
            QUARKUS + "CompleteContext",
            QUARKUS + "RawMessage",
            QUARKUS + "RequestUri",
            MCP_JAVA + "completion.CompletionContext");

    /** The results and their parts that Jackson writes as the protocol's JSON, by Tenon's type for the whole result. */
    private static final Map<Class<?>, List<String>> RESULTS = Map.of(
            ToolResult.class,
            List.of(
                    SDK + "spec.McpSchema.CallToolResult",
                    SDK + "spec.McpSchema.Content",
                    QUARKUS + "ToolResponse",
                    QUARKUS + "Content"),
            PromptResult.class,
            List.of(
                    SDK + "spec.McpSchema.GetPromptResult",
                    SDK + "spec.McpSchema.PromptMessage",
                    QUARKUS + "PromptResponse",
                    QUARKUS + "PromptMessage"),
            ResourceResult.class,
            List.of(
                    SDK + "spec.McpSchema.ReadResourceResult",
                    SDK + "spec.McpSchema.ResourceContents",
                    QUARKUS + "ResourceResponse",
                    QUARKUS + "ResourceContents"));

    private ForeignApis() {}

    /** The exceptions whose message a framework shows to the model. */
    public static List<String> exceptionsForModel(Dialect dialect) {
        return switch (dialect) {
            case QUARKUS -> List.of(QUARKUS + "ToolCallException", QUARKUS + "McpException");
            case MCP_JAVA -> List.of(MCP_JAVA + "McpException");
            case TENON, SPRING_AI, LANGCHAIN4J -> List.of();
        };
    }

    /** Says what to write instead, if the parameter is one that a framework fills in itself. */
    public static Optional<String> replacementFor(TypeUse parameter, Compilation compilation) {
        if (RAW_REQUESTS.contains(parameter.className())) {
            return Optional.of(DECLARE_ARGUMENTS);
        }
        return CONTEXTS.entrySet().stream()
                .filter(context -> context.getValue().stream()
                        .anyMatch(name -> parameter.annotation(name).isPresent() || isA(parameter, name, compilation)))
                .map(context -> "Take a dev.tenon.McpContext instead, and use its " + context.getKey() + ".")
                .findFirst();
    }

    /** Whether a type is a framework's own form of this result, or of one of its parts. */
    public static boolean isResult(TypeUse type, Class<?> whole, Compilation compilation) {
        return RESULTS.getOrDefault(whole, List.of()).stream().anyMatch(name -> isA(type, name, compilation));
    }

    /** Whether only a framework's own runtime can make values of the type. */
    public static boolean needsItsFramework(TypeUse type) {
        return type.className().startsWith(MCP_JAVA) && type.element().getKind().isInterface();
    }

    private static boolean isA(TypeUse type, String name, Compilation compilation) {
        return type.kind() == TypeKind.DECLARED && compilation.isSubtype(type.mirror(), name);
    }

    private static List<ForeignAnnotation> springTools() {
        return List.of(
                new ForeignAnnotation(Dialect.SPRING_AI, SPRING_TOOLS + "Tool", McpTool.class)
                        .keeps("name", "description")
                        .ignores("returnDirect"),
                new ForeignAnnotation(Dialect.SPRING_AI, SPRING_TOOLS + "ToolParam", McpParam.class)
                        .keeps("description", "required"));
    }

    private static List<ForeignAnnotation> springMcp(String prefix) {
        Dialect spring = Dialect.SPRING_AI;
        return List.of(
                tool(spring, prefix + "McpTool").ignores("generateOutputSchema"),
                new ForeignAnnotation(spring, prefix + "McpToolParam", McpParam.class).keeps("description", "required"),
                listed(spring, prefix + "McpPrompt", McpPrompt.class),
                new ForeignAnnotation(spring, prefix + "McpArg", McpParam.class)
                        .keeps("name", "description", "required"),
                resource(spring, prefix + "McpResource", "uri").withDefault("mimeType", "text/plain"),
                new ForeignAnnotation(spring, prefix + "McpComplete", McpComplete.class)
                        .keeps("prompt")
                        .renames("uri", "resource"));
    }

    /** The two have the same annotations, which {@code org.mcpjava} keeps in a package for each kind. */
    private static List<ForeignAnnotation> quarkusOrMcpJava(Dialect dialect, UnaryOperator<String> packageOf) {
        String tools = packageOf.apply("tools");
        String prompts = packageOf.apply("prompts");
        String resources = packageOf.apply("resources");
        String completion = packageOf.apply("completion");
        return List.of(
                tool(dialect, tools + "Tool").ignores("structuredContent", "outputSchemaFrom", "outputSchema.from"),
                argument(dialect, tools + "ToolArg"),
                listed(dialect, prompts + "Prompt", McpPrompt.class),
                argument(dialect, prompts + "PromptArg").keeps("title"),
                resource(dialect, resources + "Resource", "uri").keeps("size"),
                resource(dialect, resources + "ResourceTemplate", "uriTemplate"),
                argument(dialect, resources + "ResourceTemplateArg"),
                new ForeignAnnotation(dialect, completion + "CompletePrompt", McpComplete.class)
                        .renames("value", "prompt"),
                new ForeignAnnotation(dialect, completion + "CompleteResourceTemplate", McpComplete.class)
                        .renames("value", "resource"),
                argument(dialect, completion + "CompleteArg"));
    }

    private static List<ForeignAnnotation> langChain4j() {
        Dialect dialect = Dialect.LANGCHAIN4J;
        return List.of(
                new ForeignAnnotation(dialect, LANGCHAIN4J + "agent.tool.Tool", McpTool.class)
                        .keeps("name")
                        .renames("value", "description")
                        .ignores("returnBehavior", "searchBehavior", "metadata"),
                argument(dialect, LANGCHAIN4J + "agent.tool.P").renames("value", "description"),
                new ForeignAnnotation(dialect, LANGCHAIN4J + "model.output.structured.Description", McpParam.class)
                        .renames("value", "description"));
    }

    private static ForeignAnnotation listed(Dialect dialect, String name, Class<?> meaning) {
        return new ForeignAnnotation(dialect, name, meaning).keeps("name", "title", "description");
    }

    private static ForeignAnnotation tool(Dialect dialect, String name) {
        return listed(dialect, name, McpTool.class)
                .renames("annotations.title", "title")
                .renames("annotations.readOnlyHint", "readOnly")
                .renames("annotations.destructiveHint", "destructive")
                .renames("annotations.idempotentHint", "idempotent")
                .renames("annotations.openWorldHint", "openWorld");
    }

    private static ForeignAnnotation resource(Dialect dialect, String name, String uriAttribute) {
        return listed(dialect, name, McpResource.class)
                .keeps("mimeType")
                .renames(uriAttribute, "value")
                .renames("annotations.audience", "audience")
                .renames("annotations.priority", "priority");
    }

    private static ForeignAnnotation argument(Dialect dialect, String name) {
        return new ForeignAnnotation(dialect, name, McpParam.class)
                .keeps("name", "description", "required", "defaultValue");
    }

    private static ForeignAnnotation jsonProperty(Dialect dialect) {
        return new ForeignAnnotation(dialect, "com.fasterxml.jackson.annotation.JsonProperty", McpParam.class)
                .keeps("required")
                .withDefault("required", false);
    }
}
