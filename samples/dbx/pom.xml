<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tenon</groupId>
    <artifactId>tenon-samples</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>dbx</artifactId>
  <name>DBX sample</name>
  <description>An agent's read-only way into the databases saved in the DBX desktop client.</description>

  <dependencies>
    <dependency>
      <groupId>dev.tenon</groupId>
      <artifactId>sql-guard</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <version>42.7.15</version>
    </dependency>
    <!-- The compiler wants the annotations on the PostgreSQL driver's classes. -->
    <dependency>
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>3.55.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.mariadb.jdbc</groupId>
      <artifactId>mariadb-java-client</artifactId>
      <version>3.5.11</version>
    </dependency>
    <dependency>
      <groupId>org.xerial</groupId>
      <artifactId>sqlite-jdbc</artifactId>
      <version>3.53.4.0</version>
    </dependency>
    <!-- Argon2id, with which DBX makes a key of a passphrase. -->
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcprov-jdk18on</artifactId>
      <version>1.87</version>
    </dependency>
    <!-- Reads the Windows Credential Manager, which has no command for it. -->
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <version>5.19.1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.tenon</groupId>
        <artifactId>tenon-maven-plugin</artifactId>
        <configuration>
          <filters>
            <!-- Only what Argon2 loads. PostgresIT opens a password with a passphrase through the jar. -->
            <filter>
              <artifact>org.bouncycastle:*</artifact>
              <includes>
                <include>META-INF/LICENSE.md</include>
                <include>org/bouncycastle/asn1/*.class</include>
                <include>org/bouncycastle/asn1/x9/X9*</include>
                <include>org/bouncycastle/crypto/*.class</include>
                <include>org/bouncycastle/crypto/digests/Blake2b*</include>
                <include>org/bouncycastle/crypto/digests/Utils*</include>
                <include>org/bouncycastle/crypto/*/Argon2*</include>
                <include>org/bouncycastle/crypto/params/D*</include>
                <include>org/bouncycastle/util/**</include>
              </includes>
            </filter>
          </filters>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- The tests are over before the optimizing compiler would pay. -->
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
          <!-- The servers in this process would log each of some 2,000 calls. -->
          <environmentVariables>
            <LOG_LEVEL>WARN</LOG_LEVEL>
          </environmentVariables>
          <!-- Two classes at a time, as much of their time is spent waiting for a database. -->
          <properties>
            <configurationParameters>
              junit.jupiter.execution.parallel.enabled = true
              junit.jupiter.execution.parallel.mode.classes.default = concurrent
              junit.jupiter.execution.parallel.config.strategy = fixed
              junit.jupiter.execution.parallel.config.fixed.parallelism = 2
            </configurationParameters>
          </properties>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
