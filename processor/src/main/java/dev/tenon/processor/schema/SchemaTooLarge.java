package dev.tenon.processor.schema;

/** A schema that no host could use. The message follows the words "the schema". */
final class SchemaTooLarge extends RuntimeException {
    private static final long serialVersionUID = 1;

    SchemaTooLarge(String message) {
        super(message);
    }
}
