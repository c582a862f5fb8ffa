/** Writes the model as JSON: schemas, the contract, and the catalog that the runtime loads. */
@NullMarked
package dev.tenon.processor.schema;

import org.jspecify.annotations.NullMarked;
