package dev.tenon.tests;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** A real nginx before two replicas, round robin. It names the one that answered in {@code X-Replica}. */
final class Nginx {
    private static final String CONFIGURATION = """
            daemon off;
            master_process off;
            pid nginx.pid;
            events {}
            http {
              access_log off;
              client_body_temp_path body;
              proxy_temp_path proxy;
              fastcgi_temp_path fastcgi;
              uwsgi_temp_path uwsgi;
              scgi_temp_path scgi;
              upstream replicas { server %s; server %s; }
              server {
                listen %s;
                location / {
                  proxy_pass http://replicas;
                  proxy_http_version 1.1;
                  proxy_set_header Host $http_host;
                  add_header X-Replica $upstream_addr always;
                }
              }
            }
            """;

    private Nginx() {}

    static Child start(Path folder, URI front, Remote one, Remote two) throws Exception {
        Path file = Files.writeString(
                folder.resolve("nginx.conf"),
                CONFIGURATION.formatted(one.base.getAuthority(), two.base.getAuthority(), front.getAuthority()));
        Child nginx = new Child(new ProcessBuilder(
                        Programs.find("nginx"),
                        "-p",
                        folder.toString(),
                        "-c",
                        file.toString(),
                        "-e",
                        "stderr",
                        "-g",
                        "error_log stderr notice;")
                .start());
        nginx.awaitErr("event method");
        return nginx;
    }
}
