package dev.tenon.samples.drillsite.client;

import java.util.List;

/** A zone as the API sends it. Its notes are raw, so no tool returns this type. */
public record ApiZone(
        String id, String name, String region, double score, List<Driver> drivers, List<String> fieldNotes) {

    /**
     * One kind of evidence behind a score.
     *
     * @param name what was measured or mapped
     * @param weight its share of the score, from 0 to 1
     */
    public record Driver(String name, double weight) {}
}
