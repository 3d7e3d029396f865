#include "layout/scene.h"

fw_scene *fw_scene_new_blank(void)
{
    fw_pool *pool = fw_pool_new();
    /* Room that is not used costs nothing, and growing into it would copy every box twice. */
    GArray *boxes = g_array_sized_new(FALSE, FALSE, sizeof(fw_box), 2048);
    return FW_POOL_NEW(
        pool, fw_scene, pool, .boxes = fw_pool_keep(pool, boxes, (GDestroyNotify)g_array_unref),
        .marks = fw_pool_array(pool, sizeof(fw_mark)),
        .texts = fw_pool_array(pool, sizeof(fw_text)), .strings = fw_pool_texts(pool));
}

void fw_scene_free(fw_scene *scene)
{
    fw_pool_free(scene ? scene->pool : NULL);
}

void fw_scene_adopt(fw_scene *scene, fw_pool *pool)
{
    fw_pool_keep(scene->pool, pool, (GDestroyNotify)fw_pool_free);
}

const char *fw_scene_keep(fw_scene *scene, const char *text)
{
    return g_string_chunk_insert(scene->strings, text);
}

double fw_scene_get_width(const fw_scene *scene)
{
    return scene->width;
}

double fw_scene_get_height(const fw_scene *scene)
{
    return scene->height;
}

const fw_box *fw_scene_get_box(const fw_scene *scene, size_t index)
{
    return index < scene->boxes->len ? &g_array_index(scene->boxes, fw_box, index) : NULL;
}

const char *fw_box_get_name(const fw_box *box)
{
    return box->name;
}

double fw_box_get_value(const fw_box *box)
{
    return box->value;
}

void fw_box_get_bounds(const fw_box *box, double *x, double *y, double *width, double *height)
{
    if (x)
        *x = box->rect.x;
    if (y)
        *y = box->rect.y;
    if (width)
        *width = box->rect.width;
    if (height)
        *height = box->rect.height;
}
