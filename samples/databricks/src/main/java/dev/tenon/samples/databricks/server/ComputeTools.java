package dev.tenon.samples.databricks.server;

import com.databricks.sdk.service.compute.ClusterDetails;
import com.databricks.sdk.service.compute.ListClustersFilterBy;
import com.databricks.sdk.service.compute.ListClustersRequest;
import com.databricks.sdk.service.compute.ListClustersResponse;
import com.databricks.sdk.service.compute.State;
import com.databricks.sdk.service.jobs.BaseJob;
import com.databricks.sdk.service.jobs.CreateJob;
import com.databricks.sdk.service.jobs.JobsAPI;
import com.databricks.sdk.service.jobs.ListJobsRequest;
import com.databricks.sdk.service.jobs.ListJobsResponse;
import com.databricks.sdk.service.jobs.NotebookTask;
import com.databricks.sdk.service.jobs.Task;
import com.fasterxml.jackson.annotation.JsonFormat;
import dev.tenon.McpContext;
import dev.tenon.McpParam;
import dev.tenon.McpTool;
import dev.tenon.samples.databricks.workspace.Pages;
import dev.tenon.samples.databricks.workspace.Scope;
import dev.tenon.samples.databricks.workspace.Workspace;
import dev.tenon.samples.databrickscli.WorkspaceAddress;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists clusters, and creates jobs on them. */
public final class ComputeTools {
    public enum Status {
        RUNNING,
        PENDING,
        RESTARTING,
        RESIZING,
        TERMINATING,
        TERMINATED,
        ERROR,
        UNKNOWN,
        ALL
    }

    /**
     * A cluster.
     *
     * @param autoStopMins idle minutes until it stops; 0 is never
     */
    public record Cluster(
            String id,
            @Nullable String name,
            @Nullable String state,
            @Nullable String creator,
            @Nullable Long autoStopMins) {
        static Cluster of(ClusterDetails info) {
            return new Cluster(
                    info.getClusterId(),
                    info.getClusterName(),
                    Objects.toString(info.getState(), null),
                    info.getCreatorUserName(),
                    info.getAutoterminationMinutes());
        }
    }

    public record Clusters(List<Cluster> clusters, int count) {}

    /**
     * A job.
     *
     * @param runNowUrl where a person can start it
     * @param created false if the job existed already
     */
    public record Job(
            @JsonFormat(shape = JsonFormat.Shape.STRING) long jobId, String url, String runNowUrl, boolean created) {}

    private final Workspace workspace;

    public ComputeTools(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * Lists clusters.
     *
     * @param status only clusters in this state
     */
    @McpTool(readOnly = true, openWorld = false)
    public Clusters listClusters(@McpParam(defaultValue = "RUNNING") Status status, McpContext context) {
        ListClustersRequest request = new ListClustersRequest().setPageSize(100L);
        if (status != Status.ALL) {
            request.setFilterBy(new ListClustersFilterBy().setClusterStates(List.of(State.valueOf(status.name()))));
        }
        List<Cluster> clusters = workspace.call(
                context,
                Scope.APP_ONLY,
                client -> Pages.all(
                                token -> client.clusters().impl().list(request.setPageToken(token)),
                                ListClustersResponse::getClusters,
                                ListClustersResponse::getNextPageToken)
                        .map(Cluster::of)
                        .toList());
        return new Clusters(clusters, clusters.size());
    }

    /**
     * Creates a job that runs a notebook on a cluster, and does not start it. If a job has this name, notebook and
     * cluster already, that one is returned.
     *
     * @param name the job's name
     * @param notebookPath the notebook's absolute path in the workspace
     * @param clusterId an id from {@link #listClusters}
     */
    @McpTool(destructive = false, openWorld = false)
    public Job createJob(
            @NotBlank @Size(max = 1000) String name,
            @NotBlank String notebookPath,
            @NotBlank String clusterId,
            McpContext context) {
        // WriteTools hides this tool by name. The check still holds if the method is renamed.
        workspace.requireWrites("This would create a job.");
        Task task = new Task()
                .setTaskKey("main")
                .setExistingClusterId(clusterId)
                .setNotebookTask(new NotebookTask().setNotebookPath(notebookPath));
        return workspace.call(context, Scope.APP_ONLY, client -> findOrCreate(client.jobs(), name, task));
    }

    /** The API takes no idempotency token, and a client may repeat a call whose answer was lost or is still to come. */
    private synchronized Job findOrCreate(JobsAPI jobs, String name, Task task) {
        ListJobsRequest request = new ListJobsRequest().setName(name).setExpandTasks(true);
        Optional<Long> existing = Pages.all(
                        token -> jobs.impl().list(request.setPageToken(token)),
                        ListJobsResponse::getJobs,
                        ListJobsResponse::getNextPageToken)
                .filter(job -> name.equals(job.getSettings().getName()))
                .filter(job -> runsOnly(job, task))
                .map(BaseJob::getJobId)
                .findFirst();
        long id = existing.orElseGet(
                () -> jobs.create(new CreateJob().setName(name).setTasks(List.of(task)))
                        .getJobId());
        WorkspaceAddress address = workspace.settings().workspace();
        return new Job(id, address.page("/jobs/" + id), address.page("/") + "#job/" + id, existing.isEmpty());
    }

    private static boolean runsOnly(BaseJob job, Task wanted) {
        List<Task> tasks = Pages.orEmpty(job.getSettings().getTasks()).toList();
        return tasks.size() == 1
                && wanted.getExistingClusterId().equals(tasks.get(0).getExistingClusterId())
                && tasks.get(0).getNotebookTask() != null
                && wanted.getNotebookTask()
                        .getNotebookPath()
                        .equals(tasks.get(0).getNotebookTask().getNotebookPath());
    }
}
