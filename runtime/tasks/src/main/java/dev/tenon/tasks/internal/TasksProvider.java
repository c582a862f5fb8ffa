package dev.tenon.tasks.internal;

import dev.tenon.spi.launch.Modules;
import dev.tenon.spi.protocol.TaskFeature;
import dev.tenon.spi.server.ServerRuntime;
import java.util.List;

/** The module's entry. The runtime finds it by name, for a server that has tasks. */
public final class TasksProvider implements Modules.TasksModule {
    @Override
    public TaskFeature featureFor(ServerRuntime server) {
        List<TaskSettings> given = server.registered(TaskSettings.class);
        TaskSettings settings = given.isEmpty() ? TaskSettings.DEFAULTS : given.get(given.size() - 1);
        return new TaskMethods(new TaskRepository(
                server.info().name(), settings, () -> server.settings().clock().instant()));
    }
}
