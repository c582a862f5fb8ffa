package dev.tenon.samples.databricks.fake;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the workspace holds. A list comes one item to a page, with an empty page between each two. */
public final class FakeAssets {
    /** Past what a double can hold. */
    private static final long FIRST_JOB_ID = 9007199254740993L;

    private static final JsonNode DATA = JsonMapper.shared().readTree("""
            {"warehouses": [
               {"id": "abc123", "name": "Shared", "state": "RUNNING", "cluster_size": "Small", "warehouse_type": "PRO",
                "creator_name": "ada", "auto_stop_mins": 10},
               {"id": "def456", "name": "New", "state": "NOT_YET_INVENTED"}],
             "clusters": [
               {"cluster_id": "c1", "cluster_name": "etl", "state": "RUNNING", "autotermination_minutes": 0},
               {"cluster_id": "c2", "cluster_name": "old", "state": "TERMINATED"},
               {"cluster_id": "c3", "cluster_name": "ml", "state": "RUNNING"}],
             "files": [
               {"path": "/tmp", "is_dir": true, "file_size": 0, "modification_time": 1700000000000},
               {"path": "/a b&c.csv", "is_dir": false, "file_size": 5000000000, "modification_time": 1700000000001}],
             "catalogs": [{"name": "main", "comment": "Production"}, {"name": "samples"}],
             "schemas": [{"name": "sales", "catalog_name": "main"}, {"name": "tpch", "catalog_name": "samples"},
                         {"name": "hr", "catalog_name": "main"}],
             "tables": [
               {"name": "orders", "schema_name": "sales", "table_type": "MANAGED", "comment": "One row an order",
                "columns": [{"name": "id", "type_text": "bigint", "nullable": false},
                            {"name": "total", "type_text": "decimal(10,2)", "nullable": true, "comment": "In euros"}]},
               {"name": "refunds", "schema_name": "sales", "table_type": "VIEW"}]}
            """);

    private final List<JsonNode> jobs = new CopyOnWriteArrayList<>();

    public List<JsonNode> jobs(String name) {
        return jobs.stream()
                .filter(job -> job.at("/settings/name").asString().equals(name))
                .toList();
    }

    synchronized Reply answer(Call call) {
        Map<String, String> query = call.query();
        return switch (call.line()) {
            case "GET /api/2.0/sql/warehouses" -> page(call, "warehouses", item -> true);
            case "GET /api/2.1/clusters/list" ->
                page(call, "clusters", has("state", query.get("filter_by.cluster_states")));
            case "GET /api/2.1/unity-catalog/catalogs" -> page(call, "catalogs", item -> true);
            case "GET /api/2.1/unity-catalog/schemas" ->
                page(call, "schemas", has("catalog_name", query.get("catalog_name")));
            case "GET /api/2.1/unity-catalog/tables" ->
                page(call, "tables", has("schema_name", query.get("schema_name")));
            case "GET /api/2.1/unity-catalog/tables/main.sales.orders" -> Reply.ok(DATA.at("/tables/0"));
            case "GET /api/2.0/dbfs/list" -> files(query.get("path"));
            case "GET /api/2.2/jobs/list" -> page(call, "jobs", jobs(query.get("name")));
            case "POST /api/2.2/jobs/create" -> create(call.json());
            default -> Reply.error(404, "NOT_FOUND", "No " + call.line());
        };
    }

    private Reply create(JsonNode settings) {
        long id = FIRST_JOB_ID + 2L * jobs.size();
        jobs.add(JsonMapper.shared().valueToTree(Map.of("job_id", id, "settings", settings)));
        return Reply.ok(Map.of("job_id", id));
    }

    private static Reply files(String path) {
        return switch (path) {
            case "/" -> Reply.ok(Map.of("files", DATA.path("files")));
            case "/tmp" -> Reply.ok(Map.of());
            default -> Reply.error(404, "RESOURCE_DOES_NOT_EXIST", "No file or directory exists on path " + path + ".");
        };
    }

    private static Predicate<JsonNode> has(String field, String value) {
        return item -> value == null || item.path(field).asString().equals(value);
    }

    private static Reply page(Call call, String kind, Predicate<JsonNode> filter) {
        return page(call, kind, DATA.path(kind).valueStream().filter(filter).toList());
    }

    private static Reply page(Call call, String kind, List<JsonNode> items) {
        int number = Integer.parseInt(call.query().getOrDefault("page_token", "0"));
        Map<String, Object> page = new HashMap<>();
        if (number % 2 == 0 && !items.isEmpty()) {
            page.put(kind, List.of(items.get(number / 2)));
        }
        page.put("next_page_token", number < 2 * (items.size() - 1) ? Integer.toString(number + 1) : "");
        return Reply.ok(page);
    }
}
