package dev.tenon.samples.drillsite.server;

import static java.util.Comparator.comparingDouble;

import dev.tenon.samples.drillsite.client.ApiZone;
import java.util.Optional;

/**
 * A zone's place in the ranking.
 *
 * @param rank 1 for the best zone
 * @param id the id that other tools take
 * @param name the zone's name
 * @param score prospectivity, from 0 to 1
 * @param mainDriver the evidence that weighs most in the score
 */
public record RankedZone(int rank, String id, String name, double score, Optional<String> mainDriver) {
    static RankedZone of(int rank, ApiZone zone) {
        Optional<String> mainDriver = zone.drivers().stream()
                .max(comparingDouble(ApiZone.Driver::weight))
                .map(ApiZone.Driver::name);
        return new RankedZone(rank, zone.id(), zone.name(), zone.score(), mainDriver);
    }
}
