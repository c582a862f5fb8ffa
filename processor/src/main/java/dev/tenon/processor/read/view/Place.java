package dev.tenon.processor.read.view;

import dev.tenon.processor.read.files.FileReport;
import dev.tenon.processor.report.Rule;
import java.nio.file.Path;

/** A line in one of a view's files. Addresses that stand there are relative to that file. */
record Place(Path file, int line, FileReport report) {
    /** Takes a text that begins here, and returns the place of an offset in it. */
    Place within(String text, int offset) {
        long breaks = text.chars().limit(offset).filter(each -> each == '\n').count();
        return new Place(file, line + (int) breaks, report);
    }

    void refuse(String message) {
        report.add(Rule.BAD_VIEW, line, message);
    }

    void warn(String message) {
        report.add(Rule.DOUBTFUL_VIEW, line, message);
    }
}
