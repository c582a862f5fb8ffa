<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tenon</groupId>
    <artifactId>tenon-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>tenon-samples</artifactId>
  <packaging>pom</packaging>
  <name>Tenon samples</name>
  <description>
    The parent of every sample. A sample builds target/[artifactId].jar,
    whose path its *IT tests find in the system property sample.jar.
  </description>

  <modules>
    <module>databricks-cli</module>
    <module>databricks-proxy</module>
    <module>databricks</module>
    <module>drillsite</module>
    <module>sql-guard</module>
    <module>dbx</module>
    <module>everything</module>
    <module>bench</module>
  </modules>

  <properties>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.tenon</groupId>
      <artifactId>tenon-cli</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tenon</groupId>
      <artifactId>tenon-http</artifactId>
    </dependency>
    <dependency>
      <groupId>jakarta.validation</groupId>
      <artifactId>jakarta.validation-api</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tenon</groupId>
      <artifactId>tenon-testing</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- For the SDK's clients. -->
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp-json-jackson3</artifactId>
      <version>${mcp.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <!-- The Spring Boot sample has Spring Boot's parent, and is no module. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <configuration>
            <java>
              <includes>
                <include>src/*/java/**/*.java</include>
                <include>spring-boot/src/**/*.java</include>
              </includes>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- Active in each sample, but not in this parent, which has nothing to build. -->
    <profile>
      <id>sample</id>
      <activation>
        <file>
          <exists>${basedir}/src/main/java</exists>
        </file>
      </activation>
      <build>
        <finalName>${project.artifactId}</finalName>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>dev.tenon</groupId>
                  <artifactId>tenon-processor</artifactId>
                  <version>${project.version}</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>-Atenon.root=${project.basedir}</arg>
                    <arg>-Atenon.inputs=${project.build.directory}/tenon/compile-inputs</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <configuration>
              <outputDirectory>${project.build.directory}/plain</outputDirectory>
            </configuration>
          </plugin>
          <!-- A project of your own needs only <extensions>true</extensions>, which cannot load a plugin from the same build. -->
          <plugin>
            <groupId>dev.tenon</groupId>
            <artifactId>tenon-maven-plugin</artifactId>
            <version>${project.version}</version>
            <executions>
              <execution>
                <id>prepare</id>
                <phase>process-resources</phase>
                <goals>
                  <goal>prepare</goal>
                </goals>
              </execution>
              <execution>
                <id>jar</id>
                <phase>package</phase>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
              <execution>
                <id>check-contract</id>
                <phase>verify</phase>
                <goals>
                  <goal>check-contract</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <classesDirectory>${project.build.outputDirectory}</classesDirectory>
              <systemPropertyVariables>
                <sample.jar>${project.build.directory}/${project.build.finalName}.jar</sample.jar>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Live reload: ./mvnw -q -Pdev [-Dargs="..."] -->
    <profile>
      <id>dev</id>
      <build>
        <defaultGoal>tenon:dev</defaultGoal>
      </build>
    </profile>
  </profiles>
</project>
