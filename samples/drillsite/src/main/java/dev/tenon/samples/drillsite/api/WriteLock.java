package dev.tenon.samples.drillsite.api;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A lock among processes, on a file that is there only while the lock is held. One thread may use it at a time. */
final class WriteLock {
    interface Work {
        void run() throws IOException;
    }

    private WriteLock() {}

    static void holding(Path file, Work work) throws IOException {
        while (true) {
            try (FileChannel guard = FileChannel.open(file, CREATE, WRITE)) {
                guard.lock();
                // The last holder may have deleted the file that this one waited on. The second channel stays open,
                // since closing any channel of a file releases the process's lock on it.
                try (FileChannel named = FileChannel.open(file, CREATE, WRITE)) {
                    if (isLockedByThisProcess(named)) {
                        try {
                            work.run();
                        } finally {
                            Files.deleteIfExists(file);
                        }
                        return;
                    }
                }
            }
        }
    }

    private static boolean isLockedByThisProcess(FileChannel channel) throws IOException {
        try {
            channel.tryLock();
            return false;
        } catch (OverlappingFileLockException sameFile) {
            return true;
        }
    }
}
