#include "sim/game/pages.h"

enum { PAGE_SIZE = 1024, PAGES_PER_SLAB = 256 };

struct itg_page {
    int users, size;
    itg_page *next_free;
    char bytes[PAGE_SIZE];
};

static int pages_for(size_t size) {
    return (int)((size + PAGE_SIZE - 1) / PAGE_SIZE);
}

static void add_slab(itg_page_pool *pool) {
    itg_page *slab = itg_new_array(itg_page, PAGES_PER_SLAB);
    for (int i = 0; i < PAGES_PER_SLAB - 1; i++)
        slab[i].next_free = &slab[i + 1];
    pool->free = slab;
    itg_push(&pool->slabs, slab);
}

static itg_page *page_holding(itg_page_pool *pool, const char *bytes, int size, itg_page *like) {
    if (like && like->size == size && memcmp(like->bytes, bytes, (size_t)size) == 0) {
        like->users++;
        return like;
    }

    if (!pool->free)
        add_slab(pool);
    itg_page *page = pool->free;
    pool->free = page->next_free;
    pool->bytes_in_use += sizeof *page;
    page->users = 1;
    page->size = size;
    memcpy(page->bytes, bytes, (size_t)size);
    return page;
}

static size_t table_size(const itg_paged *paged) {
    return (size_t)(paged->sizes.count + paged->pages.count) * sizeof(size_t);
}

itg_paged itg_paged_copy(itg_page_pool *pool, const itg_sections *sections, const itg_paged *like) {
    itg_paged copy = pool->unused.count > 0 ? pool->unused.items[--pool->unused.count] : (itg_paged){0};
    for (int i = 0, first_like = 0; i < sections->count; i++) {
        itg_bytes bytes = sections->items[i].bytes;
        int likes = like ? pages_for(like->sizes.items[i]) : 0;
        itg_push(&copy.sizes, bytes.size);
        for (int page = 0; page < pages_for(bytes.size); page++) {
            size_t at = (size_t)page * PAGE_SIZE, size = bytes.size - at < PAGE_SIZE ? bytes.size - at : PAGE_SIZE;
            itg_push(&copy.pages, page_holding(pool, (const char *)bytes.data + at, (int)size,
                                               page < likes ? like->pages.items[first_like + page] : NULL));
        }
        first_like += likes;
    }
    pool->bytes_in_use += table_size(&copy);
    return copy;
}

void itg_paged_read(const itg_paged *paged, itg_buffer *bytes, itg_sections *sections) {
    itg_reserve(bytes, paged->pages.count * PAGE_SIZE);
    for (int i = 0; i < paged->pages.count; i++)
        memcpy(bytes->items + (size_t)i * PAGE_SIZE, paged->pages.items[i]->bytes, (size_t)paged->pages.items[i]->size);

    const char *at = bytes->items;
    sections->count = 0;
    itg_each (size, &paged->sizes) {
        itg_push(sections, (itg_section){"", {at, *size}});
        at += (size_t)pages_for(*size) * PAGE_SIZE;
    }
}

void itg_paged_release(itg_page_pool *pool, itg_paged *paged) {
    itg_each (page, &paged->pages) {
        if (--(*page)->users == 0) {
            (*page)->next_free = pool->free;
            pool->free = *page;
            pool->bytes_in_use -= sizeof **page;
        }
    }
    pool->bytes_in_use -= table_size(paged);
    paged->sizes.count = paged->pages.count = 0;
    itg_push(&pool->unused, *paged);
}

void itg_pages_mark(const itg_page_pool *pool, itg_store *store) {
    itg_each (slab, &pool->slabs)
        for (const itg_page *page = *slab; page < *slab + PAGES_PER_SLAB; page++)
            if (page->users > 0)
                itg_store_mark(store, page->bytes, (size_t)page->size);
}

void itg_pages_free(itg_page_pool *pool) {
    itg_each (slab, &pool->slabs)
        itg_free(*slab);
    itg_each (paged, &pool->unused) {
        itg_array_free(&paged->sizes);
        itg_array_free(&paged->pages);
    }
    itg_array_free(&pool->slabs);
    itg_array_free(&pool->unused);
}
