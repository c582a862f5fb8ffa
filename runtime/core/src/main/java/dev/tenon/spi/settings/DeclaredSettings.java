package dev.tenon.spi.settings;

import dev.tenon.Extension;
import dev.tenon.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Settings of a server's own. They are fetched when asked for, so building a server initialises none of its classes. */
public record DeclaredSettings(Supplier<List<Setting<?>>> settings) implements Extension {
    @Override
    public void register(Registry registry) {
        registry.add(DeclaredSettings.class, this);
    }

    /** Returns the settings in order. Of two with one name the later holds, and it is a secret if either is. */
    public static List<Setting<?>> merge(List<DeclaredSettings> declarations) {
        Map<String, Setting<?>> byName = new LinkedHashMap<>();
        for (DeclaredSettings declared : declarations) {
            for (Setting<?> setting : declared.settings().get()) {
                byName.merge(setting.name(), setting, (earlier, later) -> earlier.isSecret() ? later.secret() : later);
            }
        }
        return List.copyOf(byName.values());
    }

    /** Returns the description and the default, for whoever sets it. A secret's default is a secret too. */
    public static String describe(Setting<?> setting) {
        return setting.description()
                + setting.defaultText()
                        .filter(text -> !setting.isSecret() && !text.isBlank())
                        .map(text -> " Default: " + text + ".")
                        .orElse("");
    }
}
