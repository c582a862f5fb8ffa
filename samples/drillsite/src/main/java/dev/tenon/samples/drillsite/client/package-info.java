/** Calls the prospectivity API, and turns its failures into messages for the model. */
@NullMarked
package dev.tenon.samples.drillsite.client;

import org.jspecify.annotations.NullMarked;
