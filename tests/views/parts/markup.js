ran.push(String.raw`</SCRIPT><!--<script> \n é`);
