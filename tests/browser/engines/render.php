<?php
// Reads templates and data as JSON, and writes what each template prints with each set of data.

function plain(string $source): Closure
{
    return function (array $data) use ($source) {
        extract($data);
        ob_start();
        eval('?>' . $source);
        return ob_get_clean();
    };
}

function blade(string $source): Closure
{
    require_once 'Illuminate/View/autoload.php';
    $files = new Illuminate\Filesystem\Filesystem();
    $code = (new Illuminate\View\Compilers\BladeCompiler($files, getcwd()))->compileString($source);
    $loops = new class {
        use Illuminate\View\Concerns\ManagesLoops;
    };
    return fn (array $data) => plain($code)($data + ['__env' => $loops]);
}

function twig(string $source): Closure
{
    require_once 'Twig/autoload.php';
    $twig = new Twig\Environment(new Twig\Loader\ArrayLoader());
    return $twig->createTemplate($source)->render(...);
}

function smarty(string $source): Closure
{
    require_once 'smarty4/Smarty.class.php';
    $smarty = new Smarty();
    return fn (array $data) => $smarty->assign($data)->fetch('string:' . $source);
}

$job = json_decode(stream_get_contents(STDIN), true);
echo json_encode(array_map(fn ($source) => array_map($argv[1]($source), $job['data']), $job['templates']));
