package dev.tenon.samples.bench;

import java.util.List;

/** A server, as it is started and spoken to. */
record Contender(String name, Revision revision, List<String> command) {}
