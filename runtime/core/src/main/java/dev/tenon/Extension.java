package dev.tenon;

/** Settings that another Tenon module reads, such as {@code Cli.options(...)}. Pass one to a builder's {@code with}. */
public interface Extension {}
