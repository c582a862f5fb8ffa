package dev.tenon.samples.dbx.config;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import com.sun.jna.WString;
import com.sun.jna.ptr.PointerByReference;
import java.util.Optional;

/** Reads a generic credential of the Windows Credential Manager. */
final class WindowsCredentials {
    private static final int CRED_TYPE_GENERIC = 1;

    /** In CREDENTIALW the blob's size follows two DWORDs, two pointers and a FILETIME. The blob's address is next. */
    private static final int SIZE_OFFSET = 16 + 2 * Native.POINTER_SIZE;

    private WindowsCredentials() {}

    static Optional<String> read(String target) {
        NativeLibrary advapi = NativeLibrary.getInstance("Advapi32");
        PointerByReference found = new PointerByReference();
        if (advapi.getFunction("CredReadW").invokeInt(new Object[] {new WString(target), CRED_TYPE_GENERIC, 0, found})
                == 0) {
            return Optional.empty();
        }
        Pointer credential = found.getValue();
        try {
            int size = credential.getInt(SIZE_OFFSET);
            return Optional.ofNullable(credential.getPointer(SIZE_OFFSET + Native.POINTER_SIZE))
                    .map(blob -> new String(blob.getByteArray(0, size), UTF_16LE));
        } finally {
            advapi.getFunction("CredFree").invokeVoid(new Object[] {credential});
        }
    }
}
