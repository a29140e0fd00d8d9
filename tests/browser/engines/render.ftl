<#-- Takes templates and data as JSON, and writes what each template prints with each set of data. -->
<#assign job = input?eval_json>
[<#list job.templates as source><#assign template = source?interpret>[<#list job.data as data>
  <#global n = data.n xs = data.xs a = data.a b = data.b c = data.c>
  <#assign page><@template/></#assign>
  "${page?json_string}"<#sep>,
</#list>]<#sep>,</#list>]
