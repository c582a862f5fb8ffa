package dev.tenon.spring.internal;

import dev.tenon.Extension;
import dev.tenon.spi.server.TenonVersion;
import dev.tenon.spi.settings.UsageException;
import dev.tenon.tasks.Tasks;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.ClassUtils;

/** Keeps tasks in the application's database, when a property asks for that. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty(name = "tenon.task-store", havingValue = "jdbc")
class TasksConfiguration {
    @Bean
    Extension tenonTaskStore(ObjectProvider<DataSource> databases, ApplicationContext context) {
        if (!ClassUtils.isPresent("dev.tenon.tasks.Tasks", context.getClassLoader())) {
            throw new UsageException(
                    "tenon.task-store=jdbc needs the dependency dev.tenon:tenon-tasks:" + TenonVersion.VALUE);
        }
        DataSource database = databases.getIfUnique();
        if (database == null) {
            throw new UsageException(
                    "tenon.task-store=jdbc needs one DataSource bean, or a primary one. For any other, declare a bean of Tasks.storedIn(dataSource) in place of the property.");
        }
        return Tasks.storedIn(database).verified();
    }
}
