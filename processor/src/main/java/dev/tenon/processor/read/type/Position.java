package dev.tenon.processor.read.type;

import dev.tenon.processor.model.Direction;
import dev.tenon.processor.report.Site;

/**
 * How a type was reached.
 *
 * @param path such as {@code search.query.tags[]}
 * @param site the nearest declaration on that path that is in source
 * @param isTool whether this is a tool itself, whose properties are its parameters
 */
public record Position(Direction direction, String path, Site site, boolean isTool) {
    public Position(Direction direction, String path, Site site) {
        this(direction, path, site, false);
    }

    Position step(String step) {
        return new Position(direction, path + step, site);
    }

    Position at(Site narrower) {
        return new Position(direction, path, narrower);
    }

    boolean isInput() {
        return direction == Direction.INPUT;
    }
}
