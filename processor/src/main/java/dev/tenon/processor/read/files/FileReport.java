package dev.tenon.processor.read.files;

import dev.tenon.processor.report.Report;
import dev.tenon.processor.report.Rule;
import dev.tenon.processor.report.Site;

/** Reports on one file. javac can point only at Java, so the file and line go in the message. */
public record FileReport(Report report, Site site, String path) {
    public void add(Rule rule, int line, String message) {
        report.add(rule, site, path + ":" + line + " " + message);
    }

    public void add(Rule rule, String message) {
        report.add(rule, site, path + " " + message);
    }
}
