package dev.tenon.samples.databricks.server;

import com.databricks.sdk.service.files.FileInfo;
import com.databricks.sdk.service.files.ListDbfsRequest;
import dev.tenon.McpContext;
import dev.tenon.McpParam;
import dev.tenon.McpTool;
import dev.tenon.samples.databricks.workspace.Pages;
import dev.tenon.samples.databricks.workspace.Scope;
import dev.tenon.samples.databricks.workspace.Workspace;
import jakarta.validation.constraints.NotBlank;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks into DBFS. */
public final class FileTools {
    /**
     * A file or folder.
     *
     * @param size in bytes; a folder has none
     * @param modificationTime in milliseconds since 1970
     */
    public record DbfsFile(
            String path,
            boolean isDir,
            @Nullable Long size,
            @Nullable Long modificationTime) {
        static DbfsFile of(FileInfo info) {
            boolean folder = Boolean.TRUE.equals(info.getIsDir());
            return new DbfsFile(info.getPath(), folder, folder ? null : info.getFileSize(), info.getModificationTime());
        }
    }

    public record Folder(String path, List<DbfsFile> files, int count) {}

    private final Workspace workspace;

    public FileTools(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * Lists what a DBFS folder holds, without its subfolders' contents.
     *
     * @param path the folder's absolute path
     */
    @McpTool(readOnly = true, openWorld = false)
    public Folder listDbfsFiles(@McpParam(defaultValue = "/") @NotBlank String path, McpContext context) {
        ListDbfsRequest request = new ListDbfsRequest().setPath(path);
        List<DbfsFile> files = workspace.call(
                context,
                Scope.FILES,
                client -> Pages.orEmpty(client.dbfs().impl().list(request).getFiles())
                        .map(DbfsFile::of)
                        .toList());
        return new Folder(path, files, files.size());
    }
}
