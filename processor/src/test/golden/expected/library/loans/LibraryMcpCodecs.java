package library.loans;

import dev.tenon.spi.codec.Codecs;
import dev.tenon.spi.codec.FieldWriter;
import dev.tenon.spi.codec.Fields;
import dev.tenon.spi.codec.FormatCodecs;
import dev.tenon.spi.codec.ObjectDecoder;
import dev.tenon.spi.codec.ObjectEncoder;
import java.time.Duration;
import javax.annotation.processing.Generated;

/**
 * Reads and writes the server's own types as JSON.
 */
@Generated("dev.tenon.processor.McpProcessor")
final class LibraryMcpCodecs {
    private LibraryMcpCodecs() {
    }

    enum ByPostDecoder implements ObjectDecoder<Loans.ByPost> {
        INSTANCE;

        @Override
        public Loans.ByPost readFields(Fields fields) {
            String address = fields.read("address", Codecs.STRING);
            fields.finish();
            return new Loans.ByPost(address);
        }
    }

    enum ByPostEncoder implements ObjectEncoder<Loans.ByPost> {
        INSTANCE;

        @Override
        public void writeFields(Loans.ByPost byPost, FieldWriter fields) {
            fields.write("address", byPost.address(), Codecs.STRING);
        }
    }

    enum DeliveryDecoder implements ObjectDecoder<Loans.Delivery> {
        INSTANCE;

        @Override
        public Loans.Delivery readFields(Fields fields) {
            String tag = fields.readTag("type", "by_post", "pick_up");
            return switch (tag) {
                case "by_post" -> ByPostDecoder.INSTANCE.readFields(fields);
                case "pick_up" -> PickUpDecoder.INSTANCE.readFields(fields);
                default -> throw new AssertionError(tag);
            };
        }
    }

    enum DeliveryEncoder implements ObjectEncoder<Loans.Delivery> {
        INSTANCE;

        @Override
        public void writeFields(Loans.Delivery delivery, FieldWriter fields) {
            if (delivery instanceof Loans.ByPost byPost) {
                fields.write("type", "by_post", Codecs.STRING);
                ByPostEncoder.INSTANCE.writeFields(byPost, fields);
            } else if (delivery instanceof Loans.PickUp pickUp) {
                fields.write("type", "pick_up", Codecs.STRING);
                PickUpEncoder.INSTANCE.writeFields(pickUp, fields);
            } else {
                throw fields.unknownSubtype(delivery);
            }
        }
    }

    enum PickUpDecoder implements ObjectDecoder<Loans.PickUp> {
        INSTANCE;

        @Override
        public Loans.PickUp readFields(Fields fields) {
            fields.finish();
            return new Loans.PickUp();
        }
    }

    enum PickUpEncoder implements ObjectEncoder<Loans.PickUp> {
        INSTANCE;

        @Override
        public void writeFields(Loans.PickUp pickUp, FieldWriter fields) {
        }
    }

    enum RequestDecoder implements ObjectDecoder<Loans.Request> {
        INSTANCE;

        @Override
        public Loans.Request readFields(Fields fields) {
            Duration term = fields.read("term", FormatCodecs.DURATION.orNull());
            fields.finish();
            Loans.Request request = new Loans.Request();
            if (term != null) {
                request.setTerm(term);
            }
            return request;
        }
    }
}
