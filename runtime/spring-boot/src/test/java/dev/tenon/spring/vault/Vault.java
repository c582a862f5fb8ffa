package dev.tenon.spring.vault;

import dev.tenon.McpServer;
import dev.tenon.McpTool;
import java.util.function.IntSupplier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;

/** A class that Spring could build, but that the application makes itself. */
@McpServer(name = "vault")
public class Vault implements IntSupplier {
    private int coins;

    /** Counts the coins. */
    @McpTool(name = "count")
    @Override
    public int getAsInt() {
        return coins;
    }

    @Configuration
    @Profile("rich")
    public static class Filled {
        @Bean
        IntSupplier vault() {
            Vault vault = new Vault();
            vault.coins = 7;
            return vault;
        }
    }
}
