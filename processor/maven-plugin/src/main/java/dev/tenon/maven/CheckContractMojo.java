package dev.tenon.maven;

import dev.tenon.dev.ContractCheck;
import java.io.File;
import java.io.IOException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Fails the build if a change since the committed contract would break callers. */
@Mojo(name = "check-contract", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class CheckContractMojo extends TenonMojo {
    /** The committed contract. Nothing is checked if there is no such file. */
    @Parameter(property = "tenon.contract", defaultValue = "${project.basedir}/contract.json")
    File contract;

    /** Saves the current contract instead of checking it. */
    @Parameter(property = "tenon.acceptContract")
    boolean acceptContract;

    /** Called by Maven. */
    public CheckContractMojo() {}

    @Override
    void run() throws IOException {
        if (!acceptContract) {
            ContractCheck.check(contract.toPath(), classes(), "mvn verify -Dtenon.acceptContract");
        } else if (ContractCheck.accept(contract.toPath(), classes())) {
            getLog().info("Saved " + contract);
        }
    }
}
