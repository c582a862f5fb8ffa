// An archetype keeps no file modes.
new File(request.outputDirectory, "${request.artifactId}/mvnw").setExecutable(true, false)
