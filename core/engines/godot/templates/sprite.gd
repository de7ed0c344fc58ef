# Shadowbench {{id}}. Draws the sprite with its shadow. Give every sprite the same material, and they batch.
extends {{sprite}}

const CELL = {{cell}}
const MARGIN = {{margin}}
{{?isBehind}}const EDGE = {{edge}}
{{?isBehind}}const COPIES = [{{copies}}]

{{!readsMatrix}}# In texels, right and down. Redraw the sprite after a change.
{{!readsMatrix}}{{export}} var shadow_offset = Vector2({{offset}})
{{!readsMatrix}}var _axes = []
{{!readsMatrix}}
{{!readsMatrix}}
{{!readsMatrix}}func _ready():
{{!readsMatrix}}	set_notify_transform(true)
{{!readsMatrix}}
{{!readsMatrix}}
{{!readsMatrix}}func _notification(what):
{{!readsMatrix}}	if what == NOTIFICATION_TRANSFORM_CHANGED and _axes != [global_transform.x, global_transform.y]:
{{!readsMatrix}}		{{redraw}}()
{{!readsMatrix}}
{{!readsMatrix}}
{{!readsMatrix}}# The vector on the page that shows as this one in the world.
{{!readsMatrix}}func _on_page(texels, flip):
{{!readsMatrix}}	_axes = [global_transform.x, global_transform.y]
{{!readsMatrix}}	var area = _axes[0].cross(_axes[1])
{{!readsMatrix}}	var along = Vector2(texels.cross(_axes[1]), _axes[0].cross(texels)) * sign(area)
{{!readsMatrix}}	return along.normalized() * flip * texels.length()

func _draw():
	if texture == null:
		return
	{{server}}.canvas_item_clear(get_canvas_item())
	var page = texture
	var cut = region_rect if region_enabled else Rect2(Vector2(), page.get_size())
	cut.size /= Vector2(hframes, vframes)
	cut.position += cut.size * Vector2(frame_coords.x, frame_coords.y)
	var centre = offset if centered else offset + cut.size / 2.0
	var anchor = cut.position + cut.size / 2.0
	while page is AtlasTexture:
		var moved = page.region.position - page.margin.position
		anchor += moved
		cut = Rect2(cut.position + moved, cut.size).{{intersection}}(page.region)
		page = page.atlas

	var low = (cut.position / CELL).floor() * CELL
	var box = Rect2(low, (cut.end / CELL).ceil() * CELL - low).grow(MARGIN)
	var middle = box.position + box.size / 2.0
	var flip = Vector2(-1.0 if flip_h else 1.0, -1.0 if flip_v else 1.0)
	draw_set_transform(centre + (middle - anchor) * flip, 0.0, flip)
{{?readsMatrix}}	_draw_part(page, box, -middle, Color(1, 1, 1))
{{?readsColor}}	var shift = _on_page(shadow_offset, flip)
{{?readsColor}}	var size = page.get_size()
{{?readsColor}}	var values = Color(shift.x / size.x, shift.y / size.y, middle.x / size.x, middle.y / size.y)
{{?readsColor}}	_draw_part(page, box.merge(Rect2(box.position + shift, box.size)), -middle, values)
{{?isBehind}}	var mark = Vector2(2.0 * page.get_width(), 0.0)
{{?isBehind}}	for copy in COPIES:
{{?isBehind}}		var shift = _on_page(shadow_offset + copy, flip)
{{?isBehind}}		_draw_part(page, Rect2(box.position + mark, box.size), shift - middle - mark, Color(1, 1, 1))
{{?isBehind}}	_draw_part(page, cut.grow(EDGE), -middle, Color(1, 1, 1))

func _draw_part(page, part, moved, color):
	draw_texture_rect_region(page, Rect2(part.position + moved, part.size), part, color, false, {{unclipped}})
