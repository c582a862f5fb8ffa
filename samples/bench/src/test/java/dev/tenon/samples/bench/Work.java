package dev.tenon.samples.bench;

/**
 * A tool call.
 *
 * @param proof text that only a right answer holds, which is quick enough to look for in every one
 */
record Work(String tool, String arguments, String proof) {
    static final Work ECHO = echo("hello");
    static final Work SEARCH = search(50);

    static Work echo(String text) {
        return new Work("echo", "{\"text\":\"" + text + "\"}", text.substring(0, Math.min(text.length(), 20)));
    }

    static Work search(int limit) {
        return new Work("search", """
                {"query":{"text":"copper","limit":%d,"tags":["a","b"],"sort":"ASC"}}""".formatted(limit), "item-" + (limit - 1));
    }

    void check(String reply) {
        if (!reply.contains(proof)) {
            throw new IllegalStateException(tool + " was answered with " + reply);
        }
    }
}
