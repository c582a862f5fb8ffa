package dev.tenon.tests;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.concurrent.Phaser;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.annotation.processing.SupportedSourceVersion;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.StandardLocation;

/** Holds a compilation until the JVM begins to shut down, and the shutdown until it has written some files. */
@SupportedAnnotationTypes("*")
@SupportedSourceVersion(SourceVersion.RELEASE_17)
public final class LateProcessor extends AbstractProcessor {
    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        if (round.processingOver()) {
            Phaser both = new Phaser(2);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                both.arriveAndAwaitAdvance();
                both.arriveAndAwaitAdvance();
            }));
            System.err.println("compiling");
            both.arriveAndAwaitAdvance();
            try {
                for (int i = 0; i < 500; i++) {
                    processingEnv
                            .getFiler()
                            .createResource(StandardLocation.CLASS_OUTPUT, "", "late" + i)
                            .openOutputStream()
                            .close();
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                both.arrive();
            }
        }
        return false;
    }
}
