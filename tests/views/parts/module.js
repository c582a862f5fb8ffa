ran.push("module </script><!--<script>");
